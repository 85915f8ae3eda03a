"""The mistakes that a pattern can find in a masked statement, with their repairs."""

import keyword

# What Python writes, for what other languages and schoolbooks do.
SIGNS = {
    "==": r"===|= =|\ber\b|\bär\b|\bequals\b",
    "!=": r"!==|=!|<>|≠|=/=|! =|\bnot ?==?",
    ">=": r"=>|≥|> =",
    "<=": r"=<|≤|< =",
    "+=": r"\+ =",
    "-=": r"- =",
    "-": r"[–—−]|\bminus\b",
    "+": r"\bpluss?\b",
    "*": r"[×·]|(?<=\d )x(?= \d)",
    "/": r"÷",
    "and": r"&&|\bog\b|\boch\b",
    "or": r"\|\||\beller\b",
    "not ": r"!(?!=)|\b(?:ikke|inte) ",
    "in": r"\bis in\b|\b(?:er|är) i\b|\b(?:i|of)\b",
    "not in": r"\b(?:is not in|in not|isn't in)\b",
    ">": r"\bis >|\b(?:er |är )?(?:høyere enn|større enn|högre än|större än)\b",
    "<": r"\bis <|\b(?:er |är )?(?:lavere enn|mindre enn|lägre än|mindre än)\b",
    "elif": r"\b(?:else ?if|elsif|ellers hvis|annars om)\b",
    "if": r"\b(?:hvis|om|dersom)\b",
    "else": r"\b(?:ellers|annars)\b",
    "for": r"\b(?:for ?each|för)\b",
    "while": r"\b(?:mens|medan)\b",
    "def": r"\b(?:function|func|funksjon|funktion|define)\b",
    "return": r"\b(?:returner|returnera)\b",
    "#": r"//(?= *[^\W\d]+ )|(?<![^\n])//",
}
_HEADER = r"(?:if|elif|else|for|while|def|class|try|except|finally|with)\b"
_OPERATOR = r"(?:[-+*/%<>=.]|\b(?:and|or|not|in|if|elif|while|import))"
NAME = r"[^\W\d]\w*"
KEYWORD = "|".join(keyword.kwlist)
# Each pattern's group "old" is replaced. The replacement may use any group by its name.
CHANGES = [
    ("prompt", r"^ *(?P<old>>>> ?)", ""),
    ("beside_quotes", r'(?P<old>"" *(?P<a>\w+(?: \w+)*)) *(?:$|[),:])', '"{a}"'),
    ("beside_quotes", r'[=(] *(?P<old>(?P<a>\w+(?: \w+)*) *"")', '"{a}"'),
    ("plus_one", r"\w(?P<old> *(?P<sign>[-+])(?P=sign)) *$", " {sign}= 1"),
    ("declared", rf"^ *(?P<old>(?:var|let|const|int|str|float|string|def) +){NAME} *=[^=]", ""),
    ("else_with_test", r"^ *(?P<old>else) +(?!if\b)[^\s:].*: *$", "elif"),
    ("elif_without_test", r"^ *(?P<old>elif) *: *$", "else"),
    ("block_sign", rf"^ *{_HEADER}.*?(?P<old> *(?:[;{{.,]|\b(?:then|do|så|då)\b:?)) *$", ":"),
    ("early_colon", rf"^ *{_HEADER}.*?(?P<old>:(?P<rest> +(?:and|or)\b.*?):?) *$", "{rest}:"),
    ("colon", rf"^ *{_HEADER}(?:.*[^\s:])?(?P<old>) *$", ":"),
    ("return_equals", r"^ *return(?P<old> *[=:]) *[^\s=]", ""),
    ("if_in_return", r"^ *return (?P<old>if (?P<rest>(?:(?!else).)*?):?) *$", "{rest}"),
    ("second_if", r"\b(?:and|or) (?P<old>if )", ""),
    ("for_in", rf"^ *for {NAME}(?P<old> *==? *| +(?!in\b))\w", " in "),
    ("swapped", rf"^ *(?P<old>(?P<a>[\d\"].*?|\w.*[-+*/(].*?) *= *(?P<b>{NAME})) *$", "{b} = {a}"),
    ("name_with_dash", rf"^ *(?:def )?{NAME}(?P<old>-)\w+ *(?:=[^=]|\(.*: *$)", "_"),
    ("dict_colon", r'[{,]\s*"[^"]*"(?P<old> *= *)[^=][^{]*\}', ": "),
    ("two_tests", r"^ *(?:if|elif|while) .*(?:[<>]|==).*?(?P<old>,) ", " and"),
    ("equals", r"(?<![=!<>+*/:-])(?P<old>=)(?!=)", "=="),
    ("missing_def", rf"^ *(?P<old>){NAME}\([\w, ]*\): *$", "def "),
    ("missing_for", rf"^ *(?P<old>)(?P<a>{NAME}) in .*: *$", "for "),
    ("missing_if", rf"^ *(?!{_HEADER}|return| )(?P<old>).*(?:[<>]|[=!]=| in ).*: *$", "if "),
    ("spare_colon", rf"^(?! *{_HEADER}).*(?P<old>:) *$", ""),
    ("square_brackets", r"[\w)](?P<old>\((?P<a>[^()\n]*:[^()\n\"]*)\))", "[{a}]"),
    ("square_brackets", r"[^\W\d](?P<old>\.(?P<a>\d+)\b)", "[{a}]"),
    ("square_brackets", r"\w(?P<old>\.(?P<a>\[))", "["),
    ("square_brackets", r"\w(?P<old>\{(?P<a>[^{}\n]*)\})", "[{a}]"),
    ("slice", r"\[\d+(?P<old> *(?:;|\.\.+|til+|to) *| +)\d+\]", ":"),
    ("keyword_equals", rf"[(,]\s*{NAME}(?P<old> *(?::|==) *)[\w\"\[]", "="),
    ("semicolon", r"(?P<old>;)", ","),
    ("spare_comma", r"[(\[,]\s*(?P<old>,)", ""),
    ("leading_zero", r"\b(?P<old>0+)[1-9]", ""),
    ("import_order", r"^(?P<old>import (?P<a>\S+) from (?P<b>[\w.]+))", "from {b} import {a}"),
]
# These show that the cause is right, but not what she meant to write.
PROBES = [
    ("def_brackets", rf"^ *def {NAME}(?P<old>(?: +\w+)? *:?) *$", "():"),
    ("empty_index", r"[\w)]\[(?P<old> *)\]", "0"),
    ("name_missing", r"^ *(?P<old>[=.])(?=[^=])", "x{old}"),
    ("def_name", r"^ *def(?P<old> *)\(", " x"),
    ("def_parameter", r"^ *def \w+\((?P<old>[^)=]*[\".\d][^)=]*)\)", "x"),
    ("keyword_as_name", rf"^ *(?:def |for )?(?P<old>{KEYWORD})\b(?: *=[^=]|\(.*: *$| in\b)", "x"),
    ("name_with_digit", r"^ *(?:def )?(?P<old>\d+[^\W\d]\w*) *[=(]", "x"),
    ("for_needs_name", r"^ *for +(?P<old>in )", "x in "),
    ("for_needs_list", r"^ *for (?P<old>[\w.()]+) *:", "x in x"),
    ("nothing_before", r"\b(?:and|or|if|return) +(?P<old>[<>]=?|[=!]=)", "x <"),
    ("nothing_after", rf"(?P<old>[<>=!+-]=|{_OPERATOR}) *(?:$|[:),\]]|and\b|or\b)", "{old} x "),
]
