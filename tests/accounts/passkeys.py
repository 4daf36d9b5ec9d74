from allauth.mfa.webauthn.internal.auth import WebAuthn
from cryptography.hazmat.primitives.asymmetric import ec
from fido2 import webauthn
from fido2.cose import ES256


def give_passkey(person):
    """As a browser would have registered it. Nothing can sign with it."""
    key = ES256.from_cryptography_key(ec.generate_private_key(ec.SECP256R1()).public_key())
    credential = webauthn.AttestedCredentialData.create(bytes(16), b"key", key)
    data = webauthn.AuthenticatorData.create(bytes(32), webauthn.AuthenticatorData.FLAG.AT, 0, credential)
    answer = webauthn.AuthenticatorAttestationResponse(
        client_data=webauthn.CollectedClientData.create("webauthn.create", b"challenge", "http://localhost"),
        attestation_object=webauthn.AttestationObject.create("none", data, {}),
    )
    return WebAuthn.add(person, "A key", dict(webauthn.RegistrationResponse(raw_id=b"key", response=answer))).instance
