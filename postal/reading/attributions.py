"""Recognises the lines with which mail programs introduce a quote, in many languages."""

import re

from postal.reading.headers import ADDRESS

_LONGEST = 400
_WROTE = re.compile(
    r"\b(?:wrote|writes|said|schrieb|schreibt|écrit|escribió|escreveu|escriure|escrit|scritto|scrisse|schreef"
    r"|geschreven|skrev|skreiv|skrifaði|kirjoitti|kirjutas|rakstīja|rašė|napisał|pisze|napsal|napísal|napisa[ol]a?"
    r"|írta|scris|yazdı|menulis|viết|sumulat|написал|написала|написав|написа|пишет|писал|пише|έγραψε|كتب|نوشت|כתב"
    r"|מאת|quoting|zitat von|citando|citeren|citerar|selon)\b|写道|寫道|書きました|のメ[ーッ]|작성|เขียนว่า|लिखा",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"[\W_]*(?:(?:on|at|am|le|el|em|no dia|il|op|den|på|dne|dňa|w dniu|dnia|pe|în|pada|vào|στις|في|בתאריך)\s|在|於)",
    re.IGNORECASE,
)
_TIME = re.compile(r"\d[:h]\d\d\b")
_DAY = re.compile(r"\d[./-] ?\d\d?[./-] ?\d\d|(?<!\d)(?:19|20)\d\d(?!\d)")
_STAMP = re.compile(r"\d+[./-]\d+[./-]\d+ \d\d?:\d\d(?: [AP]M)?")
_ENDS_IN_ADDRESS = re.compile(r"@[\w.-]+ ?[>)\]]{1,2}$|<\S{1,200}@[\w.-]+$")
_DIVIDER_TITLE = (
    r"original ?(?:message|e-?mail|mail|nachricht|meddelelse|melding)?|reply message|replied message"
    r"|(?:begin |start of )?forwarded (?:message|e-?mail)(?: from .*)?|forwarded by .*|ursprüngliche (?:nachricht|mail)"
    r"|original-nachricht|(?:anfang der )?weitergeleiteten? nachricht|message (?:d['’]origine|original|transféré)"
    r"|(?:e-?)?mail original|début du message (?:réexpédié|transféré)|(?:inicio del )?mensaje (?:original|reenviado)"
    r"|mensagem (?:original|encaminhada)|messaggio (?:originale|inoltrato)|inizio messaggio inoltrato"
    r"|(?:oorspronkelijk|origineel|(?:begin )?doorgestuurd) bericht|ursprungligt meddelande|originalmeddelande"
    r"|oprindelig (?:meddelelse|besked)|opprinnelig melding|alkuperäinen viesti|oryginalna wiadomość"
    r"|wiadomość oryginalna|původní (?:zpráva|e-mail)|eredeti üzenet|orijinal mesaj|özgün ileti"
    r"|(?:исходное|пересылаемое|пересланное) сообщение|原始[邮郵]件|回复的原邮件|元のメッセージ|원본 ?(?:메시지|메일)"
)
_DIVIDER = re.compile(
    rf"[-_=—–‐*]{{2,}}+ ?(?:{_DIVIDER_TITLE}) ?(?:[-_=—–‐*]{{2,}}.*)?|(?=.* )(?:{_DIVIDER_TITLE}) ?:", re.IGNORECASE
)
_LABELLED = re.compile(r"[*_ ]*+([^\W\d][\w .-]{0,24}?)[* ]*[:：]")
_LABELS = {
    "from": "from|von|de|da|van|från|fra|frá|lähettäjä|od|feladó|de la|kimden|от|от кого|від|από|מאת|من"
    "|发件人|寄件者|差出人|送信者|보낸 사람|보낸사람|dari|từ|expéditeur",
    "date": "sent|date|gesendet|datum|envoyé|enviado|enviado el|enviada em|enviada|fecha|data|inviato|verzonden|skickat"
    "|sendt|dato|lähetetty|wysłano|odesláno|elküldve|trimis|gönderildi|tarih|отправлено|дата|надіслано|נשלח|发送时间"
    "|日期|时间|寄件日期|送信日時|日時|보낸 날짜|날짜",
    "to": "to|an|à|a|para|aan|till|til|vastaanottaja"
    "|do|komu|címzett|către|kime|кому|προς|אל|إلى|收件人|收件者|宛先|받는 사람",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|aihe|temat|předmět|tárgy|subiect"
    "|konu|тема|θέμα|נושא|الموضوع|主题|主旨|件名|제목",
    "other": "cc|reply-to|message-id|importance|return-path|received",
}
_MEANING = {label: meaning for meaning, labels in _LABELS.items() for label in labels.split("|")}


def _bare(line: str) -> str:
    return re.sub("[\u200e\u200f\u202a-\u202e\u2066-\u2069]", "", " ".join(line[:_LONGEST].split()))


def is_divider(line: str) -> bool:
    """As in "-----Original Message-----" or "Begin forwarded message:"."""
    return bool(_DIVIDER.fullmatch(_bare(line)))


def is_groupwise_attribution(line: str) -> bool:
    """It looks quoted itself, but the quote after it has no prefix."""
    line = _bare(line)
    return line.startswith(">>> ") and line.endswith(" >>>") and bool(_TIME.search(line))


def attribution_length(lines: list[str], *, before_quote: bool) -> int:
    """How many of the last of these lines make up an attribution such as "On Monday, Ann wrote:", or 0.

    Less evidence is needed just before quoted lines than where the attribution is the only sign of a quote.
    """
    last = _bare(lines[-1])
    if ": " in last and (verb := _WROTE.search(last)) and last[verb.end() :].lstrip().startswith(":"):
        # The quote runs on from the attribution.
        last = last[: verb.end()] + ":"
    if not (last.endswith((":", "：", ">", "--")) or _WROTE.search(last[-20:]) or before_quote):
        return 0
    lines = [*map(_bare, lines[:-1]), last]
    length = _wrapped_length(lines)
    text = " ".join(lines[-length:])
    wrote, address = bool(_WROTE.search(text)), bool(ADDRESS.search(text))
    day, time = bool(_DAY.search(text)), bool(_TIME.search(text))
    colon = text.endswith((":", "："))
    closed = colon or text.endswith("--") or bool(_WROTE.search(text[-10:]))
    certain = (
        (wrote and closed and (address or (day and time) or "regnal" in text.lower()))
        or (wrote and colon and bool(_OPENER.match(text) and re.search(r"\d", text)))
        or (address and day and (colon or (time and bool(_ENDS_IN_ADDRESS.search(text)))))
    )
    likely = (colon and (wrote or address or (day and time))) or (
        day and address and (time or bool(_ENDS_IN_ADDRESS.search(text)))
    )
    return length if certain or (before_quote and likely) else 0


def _wrapped_length(lines: list[str]) -> int:
    """An attribution starts on the line with its date, or failing that with its sender's name."""
    for length, line in enumerate(reversed(lines), 1):
        if not line or (length > 1 and line.endswith((":", ".", "!", "?"))):
            break
        more_than_a_date = _TIME.search(line) or _OPENER.match(line) or ADDRESS.search(line)
        if _DAY.search(ADDRESS.sub("", line)) and (length == 1 or more_than_a_date):
            return length
    length = 1
    while length < len(lines) and (above := lines[-length - 1]):
        verb_alone = _WROTE.fullmatch(lines[-length].rstrip(": ")) and (above.endswith(">") or len(above) > 60)
        if not (above.endswith("<") or lines[-length].startswith("<") or verb_alone):
            break
        length += 1
    return length


def starts_header_block(lines: list[str], start: int) -> bool:
    """Whether a copy of the quoted message's From, Sent, To and Subject starts at this line."""
    line = _bare(lines[start])
    if not (first := _LABELLED.match(line)):
        # Lotus Notes gives the sender and the time with no labels.
        return "@" in line and bool(_STAMP.fullmatch(_bare("".join(lines[start + 1 : start + 2]))))
    block = [line for line in map(_bare, lines[start : start + 10]) if line][:6]
    labelled = [(label[1], line) for line in block if (label := _LABELLED.match(line))]
    if first[1].lower() not in _MEANING:
        # In an unknown language: four labels in a row, the sender's address first and the date next.
        return (
            [line for _, line in labelled[:4]] == block[:4]
            and len(labelled) >= 4
            and bool(ADDRESS.search(block[0]) and _DAY.search(block[1]) and _TIME.search(block[1]))
        )
    # An order may have lines such as "to: Avalon" just above the block, so the block must be unbroken and fresh.
    meanings = [_MEANING.get(label.lower()) for label, _ in labelled]
    if meanings[0] != "from" and (meanings[0] in meanings[1:] or not "".join(lines[start + 1 : start + 2]).strip()):
        return False
    if meanings[0] in meanings[1:]:
        meanings = meanings[: meanings.index(meanings[0], 1)]
        labelled = labelled[: len(meanings)]
    known = [line for label, line in labelled if label.lower() in _MEANING]
    stamped = any(ADDRESS.search(line) or _TIME.search(line) or _DAY.search(line) for line in known)
    return "from" in meanings and len(known) >= 2 and (stamped or {"date", "subject"} <= set(meanings))
