import re

_SENT = (
    r"sent|get|download|gesendet|versendet|von meinem|diese nachricht wurde|envoyé|obtenir|télécharge[rz]|enviado"
    r"|obtener|obter|inviato|scarica|ottieni|verzonden|verstuurd|skickat|hämta|sendt|lähetetty|wysłan[eo]|odesláno"
    r"|trimis|dikirim|отправлено|надіслано|στάλθηκε|נשלח"
)
_DEVICE = (
    r"i(?:phone|pad|pod|os)|android|blackberry|galaxy|samsung|huawei|xiaomi|xperia|pixel|nokia|htc|oneplus|motorola"
    r"|(?:smart|cell ?)?phone|mobile?|móvil|celular|t[eé]l[eé](?:ph|f)on[eo]?|handy|tablet|device|outlook|windows|yahoo"
    r"|gmail|aol|(?:proton ?|blue|fast|air|aqua|my|k-9 |apple |zoho |gmx )mail|mail\.ru|mailbox|sparrow|spark"
    r"|superhuman|typeapp|thunderbird|tuta(?:nota)?|verizon|mail app|почты"
)
_PHONE = re.compile(
    rf"(?:sent (?:from|via|with|using|on|by)|get (?=outlook|bluemail|typeapp)|(?!sent|get)(?:{_SENT}))"
    rf"(?: ?\b\S+ ){{0,6}}? ?(?:{_DEVICE})\b.*"
    r"|outlook (?:für|voor|pour) (?:ios|android) \w+.*|iphone'umdan gönderildi"
    r"|(?:从我的|從我的|发自我的|나의 )? ?(?:iphone|ipad|android)(?:から送信|에서 보냄| ?发送| ?傳送)|发自我的 ?\w+",
    re.IGNORECASE,
)
_LONGEST_PHONE_LINE = 160
# Without its trailing space the delimiter might be a dash in the text, so what follows must be as short as a signature.
_LONGEST_AFTER = {"--": 10, "—": 3, "–": 3}


def without_signature(passage: list[str]) -> list[str]:
    kept: list[str] = []
    remaining = sum(bool(line.strip()) for line in passage)
    for line in passage:
        bare = line.strip()
        remaining -= bool(bare)
        if line in ("-- ", "--\xa0") or remaining <= _LONGEST_AFTER.get(bare, -1):
            break
        if len(bare) > _LONGEST_PHONE_LINE or not _PHONE.fullmatch(" ".join(bare.lstrip("-— ").split())):
            kept.append(line)
    return kept
