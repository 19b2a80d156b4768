"""The words by which books name their parts. All are casefolded."""

import re


def _by_word(nouns: dict[str, str]) -> dict[str, str]:
    return {word: noun for noun, words in nouns.items() for word in [noun, *words.split()]}


# The English noun for each word that numbers a part.
NOUNS = _by_word(
    {
        "volume": "vol tome tomo band deel том 卷",
        "book": "livre buch libro livro boek bok bog liber kirja księga kniha könyv книга",
        "part": "partie teil theil parte del osa część část rész часть частина μέροσ 部 phase epoch period",
        "chapter": "chap chapitre kapitel capitel capítulo capitulo capitolo capítol hoofdstuk kapittel luku rozdział "
        "kapitola fejezet capitolul caput ĉapitro глава розділ κεφάλαιο κεφαλαιον 章 回 stave",
        "act": "acte akt aufzug acto atto ato actus akten bedrijf näytös jornada действие",
        "canto": "chant gesang zang песнь",
        "letter": "lettre brief carta lettera epistle письмо",
        "sonnet": "sonett soneto sonetto",
        "psalm": "",
        "lecture": "",
        "scene": "scène szene auftritt escena scena cena scen tooneel toneel явление сцена",
        "section": "sect abschnitt 节 節",
        "article": "artikel artículo articolo статья 条",
    }
)
# Parts that only gather others, from the largest.
CONTAINERS = ("volume", "part", "book")
# Parts that a reader takes as one work or chapter, whatever divides them further.
WORKS = {"chapter", "act", "canto", "letter", "sonnet", "psalm", "lecture", "poem", "story", "essay"}

# Numbered things inside a text, which do not divide it even in a heading's style.
INSETS = set(
    """figure fig table definition theorem lemma corollary proposition proof remark equation algorithm listing axiom
    abbildung tabelle satz tableau définition théorème figura tabla""".split()
)
# Those that do not divide it when they are only typed. "THE THREE RAVENS" is not the third of anything.
NOT_PARTS = INSETS | set(
    """page pages pp seite tab plate map chart diagram illustration note footnote endnote box example exercise claim
    assumption hypothesis observation case step rule item option slide line verse stanza beispiel exemple
    conjecture lemme remarque bemerkung speaker interviewer participant respondent
    the january february march april may june july august september october november december""".split()
)

# Titles of the parts that come before or after the numbered ones.
NAMED_PART = re.compile(
    r"(?:(?:the|an?|author.s|translator.s|editor.s|transcriber.s|preparer.s) )?"
    r"(?:preface|foreword|introduction|introductory|prologue|prelude|proem|induction|epilogue|afterword|conclusion"
    r"|finale|postscript|appendix|notes?|footnotes|endnotes|glossary|index|bibliography|references|dedication"
    r"|préface|avant-propos|épilogue|vorwort|vorrede|einleitung|nachwort|prolog|epilog|anhang|prólogo|epílogo"
    r"|prefacio|prefácio|introducción|prefazione|prologo|epilogo|voorwoord|inleiding|предисловие|пролог|эпилог)"
    r"(?: (?:to|by|of|on) .{1,50}| \w)?"
)
CONTENTS = re.compile(
    r"(?:(?:the |detailed |expanded |analytical )?(?:table of )?contents?(?: of .{1,40})?"
    r"|(?:list of )?illustrations|list of (?:plates|poems)"
    r"|(?:the |synopsis of )?scenes(?: of the play)?|index of titles|\w+ \w+ first lines"
    r"|table|table des (?:matières|matieres|chapitres)|sommaire|inhalt|inhalts(?:verzeichnis|verzeichniss|übersicht)"
    r"|[íi]ndice|tabla|sumário|inhoud|inhoudsopgave|innehåll|indhold|sisällys|sisältö|spis treści|obsah|tartalom"
    r"|содержание|оглавление|目录|目錄|目次)"
)
CAST = re.compile(
    r"(?:the )?(?:dramatis person(?:ae|æ)|(?:cast of )?characters|(?:persons|characters) (?:of|in) the (?:play|drama)"
    r"|persons represented|personnages|personen|personajes|personaggi)"
)
# Titles of what others add at either end of a book.
PUBLISHERS_PAGE = re.compile(
    r"(?:\w+ )?(?:transcriber|preparer)(?: s|s)? notes?|cover(?: page)?|(?:half )?title page|copyright(?: page)?"
    r"|colophon|imprint|about the (?:author|publisher)|also by .+"
)
THE_END = re.compile(r"(?:the )?end|finis|f i n i s|fin|ende|fine|fim|einde|конец")
BYLINE = re.compile(r"(?:(?:written|translated|edited|illustrated|with .{1,40}) )?(?:by|par|von|por)\b.*")
# A byline as printed, such as "By A. Miller". "By the Sea" is none.
AUTHOR = re.compile(r"(?i:by) (?!(?i:the|an?) )[A-ZÀ-Þ]\S*(?: [A-ZÀ-Þ]\S*){1,4}")
IMPRINT = re.compile(
    r"(?i)copyright|rights reserved|©|project gutenberg|transcriber|proofread|\be-?(?:text|book)\b|\bisbn\b"
    r"|\A\W*(?:illustration|(?:first )?(?:printed|published)|produced by)"
)
