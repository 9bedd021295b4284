#include "core/system/logs/cell_text.h"

#include "core/io/json.h"
#include "core/io/token_walk.h"
#include "core/model/input_error.h"
#include "core/model/limits.h"
#include "core/model/value_parser.h"
#include "core/system/adapter_process.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace pathfront::inline system {
namespace {

const Type& noType() {
    return *basicType(Type::Kind::Unknown);
}

/// In JSON's own spelling, which has no `007`, `.5` or `inf`.
bool isJsonNumber(std::string_view word) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
    if (digits.empty() || !isDigit(digits.front()) || !isDigit(digits.back()) ||
        (digits.size() > 1 && digits[0] == '0' && isDigit(digits[1]))) {
        return false;
    }
    double number = 0;
    return std::ranges::all_of(digits, isDigit) ||
           std::from_chars(word.data(), word.data() + word.size(), number).ptr == word.data() + word.size();
}

/// `15min`, `0x1f` and the like; empty for what is no number.
std::string modelNumberIn(std::string_view word) {
    try {
        const Value value = parseValue(word);
        return value.as<std::int64_t>() != nullptr || value.as<double>() != nullptr ? printJson(jsonOf(value)) : "";
    } catch (const InputError&) {
        return {};
    }
}

void appendWord(std::string& json, std::string_view word, const Type& type) {
    const auto is = [word](std::string_view other) { return equalsIgnoringCase(word, other); };
    const bool isBool = type.kind == Type::Kind::Bool;
    const bool isNull = type.kind != Type::Kind::String && (is("null") || is("none"));
    if (type.kind == Type::Kind::Enum) {
        const bool isQualified = word.starts_with(type.name) && word.substr(type.name.size()).starts_with('.');
        appendQuoted(json, word.substr(isQualified ? type.name.size() + 1 : 0));
    } else if (isNull) {
        json += "null";
    } else if (type.kind == Type::Kind::String || type.isToken()) {
        appendQuoted(json, word);
    } else if (is("true") || (isBool && (is("1") || is("yes")))) {
        json += "true";
    } else if (is("false") || (isBool && (is("0") || is("no")))) {
        json += "false";
    } else if (isJsonNumber(word)) {
        json += word;
    } else {
        const std::string number = type.isNumber() ? modelNumberIn(word) : "";
        json += number;
        if (number.empty()) {
            appendQuoted(json, word);
        }
    }
}

class CellScanner {
public:
    CellScanner(std::string& json, std::string_view cell) : json_(json), cell_(cell), rest_(cell) {}

    /// The next character that is not blank, or 0 at the end.
    char peek() {
        while (!rest_.empty() && rest_.front() >= '\t' && rest_.front() <= ' ') {
            rest_.remove_prefix(1);
        }
        return rest_.empty() ? '\0' : rest_.front();
    }

    bool accept(char wanted) {
        const bool isThere = peek() == wanted && !rest_.empty();
        rest_.remove_prefix(isThere ? 1 : 0);
        return isThere;
    }

    bool acceptSeparator() { return accept(',') || accept(';'); }

    void expectEnd() {
        if (peek() != '\0' || !rest_.empty()) {
            fail("the end of the cell");
        }
    }

    void value(const Type& type) {
        if (++depth_ > 2 * limits::kNesting) {
            throw InputError(fmt::format("lists and objects are nested more than {} deep", 2 * limits::kNesting));
        }
        if (accept('[')) {
            list("[]", ']', [&] { value(itemTypeOf(type)); });
        } else if (accept('{')) {
            namedValues(type.fields, '}');
        } else if (isAtQuote()) {
            quoted();
        } else {
            appendWord(json_, word(",;)]}", "a value"), type);
        }
        --depth_;
    }

    /// By name or by position, up to `closer`, which is 0 for the end of the cell.
    void arguments(std::span<const Field> parameters, char closer) {
        if (isAtNameOf(parameters)) {
            namedValues(parameters, closer);
            return;
        }
        std::size_t index = 0;
        list("[]", closer, [&] { value(index < parameters.size() ? *parameters[index++].type : noType()); });
    }

    void namedValues(std::span<const Field> fields, char closer) {
        list("{}", closer, [&] {
            const std::string_view key = name(":=,;)]}", "a name");
            if (!accept(':') && !accept('=')) {
                fail("':'");
            }
            json_ += ':';
            const auto field = std::ranges::find(fields, key, &Field::name);
            value(field != fields.end() ? *field->type : noType());
        });
    }

    /// `p=` or `"p":`
    bool isAtNameOf(std::span<const Field> parameters) {
        const std::string_view text = rest_.substr(isAtQuote() ? 1 : 0);
        return std::ranges::any_of(parameters, [text](const Field& parameter) {
            if (!equalsIgnoringCase(text.substr(0, parameter.name.size()), parameter.name)) {
                return false;
            }
            const std::size_t next = text.find_first_not_of("\"' ", parameter.name.size());
            return next != std::string_view::npos && (text[next] == ':' || text[next] == '=');
        });
    }

    void calls(const SignalNames& outputs) {
        json_ += '[';
        for (bool isFirst = true; peek() != '\0'; isFirst = false) {
            json_ += isFirst ? R"({"name":)" : R"(,{"name":)";
            const Signal* output = outputs.find(name(" \t\n,;()", "an output's name"));
            if (accept('(')) {
                json_ += R"(,"args":)";
                arguments(output != nullptr ? std::span(output->parameters) : std::span<const Field>(), ')');
            }
            json_ += '}';
            acceptSeparator();
        }
        json_ += ']';
    }

    bool isAtQuote() { return peek() == '"' || peek() == '\''; }

private:
    [[noreturn]] void fail(std::string_view wanted) const {
        throw InputError(fmt::format("expected {} at character {} of {}", wanted, cell_.size() - rest_.size() + 1,
                                     excerptOf(cell_)));
    }

    template <typename Item>
    void list(std::string_view brackets, char closer, const Item& item) {
        json_ += brackets.front();
        for (bool isFirst = true; peek() != closer; isFirst = false) {
            if (!isFirst && !acceptSeparator()) {
                fail(closer == '\0' ? "','" : fmt::format("',' or '{}'", closer));
            }
            json_ += isFirst ? "" : ",";
            item();
        }
        accept(closer);
        json_ += brackets.back();
    }

    std::string_view word(std::string_view enders, std::string_view what) {
        const std::size_t length = std::ranges::find_first_of(rest_, enders) - rest_.begin();
        const std::string_view found = withoutBlanks(rest_.substr(0, length));
        if (found.empty()) {
            fail(what);
        }
        rest_.remove_prefix(length);
        return found;
    }

    std::string_view name(std::string_view enders, std::string_view what) {
        if (isAtQuote()) {
            return quoted();
        }
        const std::string_view found = word(enders, what);
        appendQuoted(json_, found);
        return found;
    }

    /// Gives what is between the quotes, with its escapes as they are.
    std::string_view quoted() {
        const char quote = rest_.front();
        std::size_t end = 1;
        while (end < rest_.size() && rest_[end] != quote) {
            end += rest_[end] == '\\' ? 2 : 1;
        }
        if (end >= rest_.size()) {
            rest_ = {};
            fail("a closing quote");
        }
        const std::string_view inside = rest_.substr(1, end - 1);
        if (quote == '"' && inside.find('\\') != std::string_view::npos) {
            json_ += rest_.substr(0, end + 1);
        } else {
            appendQuoted(json_, inside);
        }
        rest_.remove_prefix(end + 1);
        return inside;
    }

    std::string& json_;
    std::string_view cell_;
    std::string_view rest_;
    int depth_ = 0;
};

/// Whether a cell is the value of the only parameter, rather than a list of arguments or their names.
bool isValueOfSole(std::string_view cell, const Field& parameter) {
    const Type* type = parameter.type.get();
    if (cell.starts_with('{')) {
        std::string unused;
        return !type->isScalar() && !CellScanner(unused, cell.substr(1)).isAtNameOf({&parameter, 1});
    }
    for (; cell.starts_with('['); cell = withoutBlanks(cell.substr(1))) {
        if (!type->isList() && !type->element) {
            return false;
        }
        type = &itemTypeOf(*type);
    }
    return type != parameter.type.get() && (cell.starts_with(']') || (!type->isList() && !type->element));
}

} // namespace

void appendQuoted(std::string& json, std::string_view text) {
    json += '"';
    if (std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; })) {
        json += text;
    } else {
        for (const unsigned char c : text) {
            json += c < ' ' || c == '"' || c == '\\' ? fmt::format("\\u{:04x}", c) : std::string(1, c);
        }
    }
    json += '"';
}

void appendArgumentsCell(std::string& json, std::string_view cell, std::span<const Field> parameters) {
    CellScanner scanner(json, cell);
    const bool isSole = parameters.size() == 1;
    const bool isValue = isSole && isValueOfSole(cell, parameters[0]);
    if (!isValue && scanner.accept('{')) {
        scanner.namedValues(parameters, '}');
    } else if (!isValue && scanner.accept('[')) {
        scanner.arguments(parameters, ']');
    } else if (scanner.accept('(')) {
        scanner.arguments(parameters, ')');
    } else if (!isValue && isSole && !scanner.isAtQuote() && !scanner.isAtNameOf(parameters)) {
        appendWord(json, cell, *parameters[0].type); // commas and all
        return;
    } else {
        scanner.arguments(parameters, '\0');
    }
    scanner.expectEnd();
}

void appendOutputsCell(std::string& json, std::string_view cell, const SignalNames& outputs) {
    if (outputs.find(cell) != nullptr) { // its name may have spaces or brackets
        json += '[';
        appendQuoted(json, cell);
        json += ']';
    } else if (cell.empty() || cell == "-" || equalsIgnoringCase(cell, "none") || equalsIgnoringCase(cell, "null")) {
        json += "[]";
    } else if (cell.starts_with('[') || cell.starts_with('{')) {
        appendPlainCell(json, cell);
    } else {
        CellScanner scanner(json, cell);
        scanner.calls(outputs);
        scanner.expectEnd();
    }
}

void appendEventCell(std::string& json, std::string_view cell, const SignalNames& outputs) {
    const bool isList = cell.starts_with('[') && outputs.find(cell) == nullptr;
    json += isList ? "[" : "";
    appendOutputsCell(json, cell, outputs);
    json += isList ? "]" : "";
}

void appendPlainCell(std::string& json, std::string_view cell) {
    CellScanner scanner(json, cell);
    scanner.value(noType());
    scanner.expectEnd();
}

} // namespace pathfront::inline system
