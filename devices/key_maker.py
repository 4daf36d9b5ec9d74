"""Prints a new private key for Web Push and its public key, in hex.

It runs as a process of its own, since its library takes 9 MB, and a server may never need that again.
"""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

if __name__ == "__main__":
    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    print(f"{key.private_numbers().private_value:x}", public.hex())
