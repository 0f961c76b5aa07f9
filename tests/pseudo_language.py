"""A made-up language, a third longer than English, with no plain letter outside its fields."""

import math
import re
import string
from contextlib import contextmanager

from babel.messages import Catalog
from babel.messages.pofile import write_po

from companion.kit import language
from tools.languages import forms_of, source_messages

CODE = "eo"
_LETTERS = str.maketrans(
    string.ascii_letters, "áƀçđéƒğĥíĵķłḿñóþǫřšťúṽŵẋýžÁƁÇĐÉƑĞĤÍĴĶŁḾÑÓÞǪŘŠŤÚṼŴẊÝŽ"
)


def longer(text):
    def word(found):
        if found[0].startswith("{"):
            return found[0]
        return found[0].translate(_LETTERS) + "ø" * math.ceil(len(found[0]) / 3)

    return re.sub(r"\{[^}]*\}|[A-Za-z]+", word, text)


@contextmanager
def pseudo_language(folder):
    """It is the box's language meanwhile. Its catalogue is written into `folder`."""
    catalogue = Catalog(CODE, fuzzy=False)
    for message in source_messages():
        if message.id:
            forms = [longer(form) for form in forms_of(message.id)]
            catalogue.add(message.id, forms if forms[1:] else forms[0], context=message.context)
    with (folder / f"{CODE}.po").open("wb") as file:
        write_po(file, catalogue, width=0)
    real, language.LOCALES = language.LOCALES, folder
    try:
        language.set_language(CODE)
        yield
    finally:
        language.LOCALES = real
        language.set_language(language.ENGLISH)
