#include "core/formats/script/script_expr.h"

#include "core/formats/import/scanning.h"

#include <algorithm>
#include <cctype>

namespace pathfront::inline formats::importing {
namespace {

constexpr int kDeepestBlocks = 90;
constexpr int kDeepestProse = 24;
constexpr std::size_t kNowhere = std::string_view::npos;

bool isWrapped(std::string_view text, char open, std::string_view close) {
    return text.starts_with(open) && findOutside(text, close, 1) == text.size() - 1;
}

// Takes the word, and the blanks after it, off the front of the text.
bool takeWord(std::string_view& text, std::string_view word) {
    const auto after = static_cast<unsigned char>(text.size() > word.size() ? text[word.size()] : ' ');
    if (!text.starts_with(word) || std::isalnum(after) != 0 || after == '_' || after >= 0x80) {
        return false;
    }
    text = withoutMargins(text.substr(word.size()));
    return true;
}

std::optional<std::string_view> takeBracketed(std::string_view& text, char open, std::string_view close) {
    const std::size_t end = text.starts_with(open) ? findOutside(text, close, 1) : kNowhere;
    if (end == kNowhere) {
        return std::nullopt;
    }
    const std::string_view inside = text.substr(1, end - 1);
    text = withoutMargins(text.substr(end + 1));
    return inside;
}

// The texts between the tokens, outside brackets, that are one of `separators` in any letter case.
std::vector<std::string_view> splitAtTokens(std::string_view text, std::initializer_list<std::string_view> separators) {
    std::vector<std::string_view> parts;
    const char* begin = text.data();
    int depth = 0;
    for (const CodeToken& token : tokensOf(text)) {
        depth += token.text == "(" || token.text == "[" || token.text == "{" ? 1 : 0;
        depth -= token.text == ")" || token.text == "]" || token.text == "}" ? 1 : 0;
        if (token.kind == CodeToken::Kind::End ||
            (depth == 0 && std::ranges::count(separators, inLowerCase(token.text)) > 0)) {
            parts.push_back(withoutMargins({begin, token.text.data()}));
            begin = token.text.data() + token.text.size();
        }
    }
    return parts;
}

ScriptExpr conditionIn(std::string_view text, int depth);

std::optional<ScriptExpr> junctionIn(std::string_view text, Operator op, int depth) {
    const bool any = op == Operator::Or;
    for (const bool byWords : {false, true}) {
        const auto parts = byWords ? splitAtTokens(text, {any ? "or" : "and"})
                           : any   ? splitAtTokens(text, {"||", "|", "∨"})
                                   : splitAtTokens(text, {"&&", "&", "∧"});
        // In a sentence, "and" and "or" are only words.
        const auto compares = [](std::string_view part) { return part.find_first_of("<>=(") != kNowhere; };
        if (parts.size() > 1 && std::ranges::none_of(parts, &std::string_view::empty) &&
            (!byWords || std::ranges::any_of(parts, compares))) {
            ScriptExpr junction{.kind = ScriptExpr::Kind::Binary, .source = text, .op = op};
            for (const std::string_view part : parts) {
                junction.parts.push_back(conditionIn(part, depth + 1));
            }
            return junction;
        }
    }
    return std::nullopt;
}

ScriptExpr conditionIn(std::string_view text, int depth) {
    text = withoutMargins(text.substr(0, text.find_last_not_of("; \t\r\n") + 1));
    ScriptExpr code = readExpression(text);
    if (code.kind != ScriptExpr::Kind::Text || depth > kDeepestProse) {
        return code;
    }
    if (isWrapped(text, '(', ")") || isWrapped(text, '{', "}")) {
        return conditionIn(text.substr(1, text.size() - 2), depth + 1);
    }
    for (const Operator op : {Operator::Or, Operator::And}) {
        if (auto junction = junctionIn(text, op, depth)) {
            return std::move(*junction);
        }
    }
    std::string_view rest = text;
    if (text.size() > 1 && text.starts_with('!')) {
        rest.remove_prefix(1);
    } else if (!takeWord(rest, "not") && !takeWord(rest, "NOT") && !takeWord(rest, "Not")) {
        return code;
    }
    return {.kind = ScriptExpr::Kind::Unary, .source = text, .parts = {conditionIn(rest, depth + 1)}};
}

bool isPlace(const ScriptExpr& code) {
    return code.root().kind == ScriptExpr::Kind::Name;
}

ScriptExpr changeOf(ScriptExpr place, Operator op, ScriptExpr amount, std::string_view source) {
    ScriptExpr value{.kind = ScriptExpr::Kind::Binary, .source = source, .parts = {place, std::move(amount)}, .op = op};
    return assignmentOf(std::move(place), std::move(value), source);
}

std::optional<ScriptExpr> assignmentIn(std::string_view text) {
    for (const std::string_view step : {"++", "--"}) {
        if (text.starts_with(step) || text.ends_with(step)) {
            ScriptExpr place = readExpression(text.substr(text.starts_with(step) ? 2 : 0, text.size() - 2));
            const ScriptExpr one{.kind = ScriptExpr::Kind::Literal, .literal = {std::int64_t{1}}};
            return isPlace(place) ? std::optional(changeOf(
                                        std::move(place), step == "++" ? Operator::Add : Operator::Subtract, one, text))
                                  : std::nullopt;
        }
    }
    using enum Operator;
    for (const Operator op :
         {Add, Subtract, Multiply, Divide, Remainder, BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight}) {
        const std::string sign = std::string(pathfront::spelling(op)) + "=";
        if (const auto sides = text.find(sign) == kNowhere ? std::vector{text} : splitAtTokens(text, {sign});
            sides.size() == 2 && isPlace(readExpression(sides[0]))) {
            return changeOf(readExpression(sides[0]), op, readExpression(sides[1]), text);
        }
    }
    const auto sides = splitAtTokens(text, {"=", ":="});
    ScriptExpr block{.kind = ScriptExpr::Kind::Block, .source = text};
    for (std::size_t i = sides.size() - 1; i-- > 0;) {
        ScriptExpr place = readExpression(sides[i]);
        if (!isPlace(place)) {
            return std::nullopt;
        }
        block.parts.push_back(assignmentOf(std::move(place), readExpression(sides[i + 1]), text));
    }
    return block.parts.empty() ? std::nullopt : std::optional(std::move(block));
}

std::optional<ScriptExpr> emissionIn(std::string_view text, std::string_view source) {
    const std::size_t open = std::min(findOutside(text, "("), text.size());
    const std::string_view name = withoutMargins(text.substr(0, open));
    const bool quoted = name.starts_with('"') && endOfQuoted(name, 0) == name.size();
    if (name.empty() || (open < text.size() && !isWrapped(text.substr(open), '(', ")"))) {
        return std::nullopt;
    }
    ScriptExpr emission{
        .kind = ScriptExpr::Kind::Emit, .source = source, .name = quoted ? withoutQuotes(name) : onOneLine(name)};
    if (open < text.size()) {
        for (const std::string_view argument : splitOutside(text.substr(open + 1, text.size() - open - 2), ",")) {
            emission.parts.push_back(readExpression(argument));
        }
    }
    return emission;
}

ScriptExpr simpleStatementIn(std::string_view text) {
    std::string_view rest = text;
    if (takeWord(rest, "emit") && !rest.starts_with('=')) {
        return emissionIn(rest, rest).value_or(ScriptExpr{.source = text});
    }
    if (auto assignment = assignmentIn(text)) {
        return std::move(*assignment);
    }
    for (const std::string_view word :
         {"var", "let", "set", "const", "int", "long", "double", "float", "bool", "boolean"}) {
        if (rest = text; takeWord(rest, word) && !rest.starts_with('(') && !rest.starts_with('.')) {
            // "double click" and "let go" declare nothing.
            const bool onlyDeclares = word == "var" && readExpression(rest).kind == ScriptExpr::Kind::Name;
            return onlyDeclares ? ScriptExpr{.kind = ScriptExpr::Kind::Block}
                                : assignmentIn(rest).value_or(ScriptExpr{.source = text});
        }
    }
    ScriptExpr call = readExpression(text);
    if (call.kind == ScriptExpr::Kind::Name) {
        call.kind = ScriptExpr::Kind::Call;
    }
    return call.kind == ScriptExpr::Kind::Call ? call : ScriptExpr{.source = text};
}

ScriptExpr commaSequenceIn(std::string_view text) {
    ScriptExpr block{.kind = ScriptExpr::Kind::Block, .source = text};
    for (const std::string_view part : splitOutside(text, ",")) {
        block.parts.push_back(simpleStatementIn(part));
    }
    const bool prose = text.find_first_of("=(+") == kNowhere &&
                       std::ranges::count(block.parts, ScriptExpr::Kind::Text, &ScriptExpr::kind) > 0;
    return prose ? ScriptExpr{.source = text} : block;
}

// A line's end closes a statement unless an operator carries it on.
std::size_t endOfStatement(std::string_view text) {
    for (std::size_t end = 0; (end = findOutside(text, ";\n", end)) != kNowhere;) {
        const std::string_view before = withoutMargins(text.substr(0, end));
        const std::string_view after = withoutMargins(text.substr(end));
        const bool dangles = !before.ends_with("++") && !before.ends_with("--") &&
                             before.find_last_of("=+-*/&|?:,") + 1 == before.size();
        if (text[end] == ';' || after.empty() || (!dangles && after.substr(0, 1).find_first_of(".?:&|{") != 0)) {
            return end;
        }
        end = static_cast<std::size_t>(after.data() - text.data());
    }
    return text.size();
}

ScriptExpr blockIn(std::string_view text, int depth);

ScriptExpr takeStatement(std::string_view& text, int depth) {
    const std::string_view whole = text;
    if (depth > kDeepestBlocks) {
        text = {};
        return {.source = whole};
    }
    if (const auto inside = takeBracketed(text, '{', "}")) {
        return blockIn(*inside, depth);
    }
    if (const auto condition = takeWord(text, "if") ? takeBracketed(text, '(', ")") : std::nullopt) {
        ScriptExpr choice{.kind = ScriptExpr::Kind::If, .source = whole, .parts = {readCondition(*condition)}};
        choice.parts.push_back(takeStatement(text, depth + 1));
        choice.parts.push_back(takeWord(text, "else") ? takeStatement(text, depth + 1)
                                                      : ScriptExpr{ScriptExpr::Kind::Block});
        return choice;
    }
    text = whole;
    const std::size_t end = endOfStatement(whole);
    // Nothing need follow the closing brace of a loop or a function.
    if (takeWord(text, "function") || takeWord(text, "for") || takeWord(text, "while") || takeWord(text, "switch")) {
        if (const std::size_t open = findOutside(whole.substr(0, end), "{"); open != kNowhere) {
            text = whole.substr(open);
            if (takeBracketed(text, '{', "}")) {
                return {.source = withoutMargins(whole.substr(0, whole.size() - text.size()))};
            }
        }
    }
    text = withoutMargins(whole.substr(std::min(end + 1, whole.size())));
    return commaSequenceIn(withoutMargins(whole.substr(0, end)));
}

ScriptExpr blockIn(std::string_view text, int depth) {
    ScriptExpr block{.kind = ScriptExpr::Kind::Block, .source = text};
    for (text = withoutMargins(text); !text.empty();) {
        block.parts.push_back(takeStatement(text, depth + 1));
    }
    return block;
}

// Of an Object, or of the first in an Array of them.
std::vector<std::string> fieldNamesOf(const ScriptExpr& value) {
    if (value.kind == ScriptExpr::Kind::Array && !value.parts.empty()) {
        return fieldNamesOf(value.parts[0]);
    }
    std::vector<std::string> names;
    for (std::size_t i = 0; value.kind == ScriptExpr::Kind::Object && i < value.parts.size(); i += 2) {
        names.push_back(value.parts[i].name);
    }
    return names;
}

ScriptExpr takeField(ScriptExpr& value, std::size_t place, const std::string& name) {
    if (value.kind == ScriptExpr::Kind::Object && 2 * place < value.parts.size() &&
        value.parts[2 * place].name == name) {
        return std::move(value.parts[2 * place + 1]);
    }
    ScriptExpr column{.kind = value.kind == ScriptExpr::Kind::Array ? value.kind : ScriptExpr::Kind::Text,
                      .source = value.source};
    for (std::size_t i = 0; value.kind == ScriptExpr::Kind::Array && i < value.parts.size(); ++i) {
        column.parts.push_back(takeField(value.parts[i], place, name));
    }
    return column;
}

} // namespace

ScriptExpr readCondition(std::string_view text) {
    text = withoutMargins(text);
    std::string_view rest = text;
    return conditionIn(text.ends_with(';') && takeWord(rest, "return") ? rest : text, 0);
}

ScriptExpr readStatements(std::string_view text) {
    return blockIn(text, 0);
}

std::optional<ScriptExpr> raisingIn(const ScriptExpr& statement) {
    std::string_view rest = statement.source;
    auto raising = statement.kind == ScriptExpr::Kind::Text && takeWord(rest, "raise")
                       ? emissionIn(rest, statement.source)
                       : std::nullopt;
    if (raising) {
        raising->kind = ScriptExpr::Kind::Raise;
    }
    return raising;
}

ScriptExpr assignmentOf(ScriptExpr place, ScriptExpr value, std::string_view source) {
    const std::vector<std::string> names = fieldNamesOf(value);
    if (names.empty()) {
        return {.kind = ScriptExpr::Kind::Assign, .source = source, .parts = {std::move(place), std::move(value)}};
    }
    ScriptExpr block{.kind = ScriptExpr::Kind::Block, .source = source};
    for (std::size_t i = 0; i < names.size(); ++i) {
        ScriptExpr field = takeField(value, i, names[i]);
        const std::string_view own = value.kind == ScriptExpr::Kind::Object ? field.source : source;
        block.parts.push_back(assignmentOf(fieldOf(place, names[i]), std::move(field), own));
    }
    return block;
}

ScriptExpr fieldOf(ScriptExpr place, const std::string& name) {
    ScriptExpr* root = &place;
    while (root->kind == ScriptExpr::Kind::Index) {
        root = root->parts.data();
    }
    root->name += "." + name;
    return place;
}

} // namespace pathfront::inline formats::importing
