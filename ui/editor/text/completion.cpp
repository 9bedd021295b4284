#include "ui/editor/text/completion.h"

#include "core/edit/lines.h"
#include "core/model/print/printer.h"
#include "core/model/syntax/declaration_parser.h"
#include "ui/editor/text/shown_text.h"
#include "ui/editor/text/tokens.h"

#include <QRegularExpression>

#include <algorithm>

namespace pathfront::inline editor {
namespace {

class Proposer {
public:
    using Kind = DeclarationKind;

    Proposer(const SyntaxTree& tree, std::string_view before)
        : tree_(tree), tokens_(tokensIn(before)),
          written_(tokens_.empty() ? Declaration() : parseDeclaration(before, false).declaration) {}

    std::vector<Completion> propose() {
        if (tokens_.empty()) {
            words({"state", "input", "output", "var", "const", "enum", "record", "fun", "invariant", "machine"});
        } else if (follows(".")) {
            parts(typeEndingAt(std::ssize(tokens_) - 2));
            if (followsList()) {
                words({"push", "pop", "remove"});
            }
        } else if (written_.kind == Kind::Transition) {
            transition();
        } else if (written_.kind == Kind::Invariant) {
            if (tokens_.size() > 2) {
                expression();
            }
        } else if (written_.kind == Kind::State && written_.name) {
            words({"initial", "final"});
        } else if (written_.kind >= Kind::Constant && written_.kind != Kind::Enum && written_.name) {
            typedDeclaration();
        }
        return std::move(items_);
    }

    std::vector<Completion> types() {
        words({"int", "real", "bool", "string", "token", "list<int, 8>"});
        declared(Kind::Enum);
        declared(Kind::Record);
        return items_;
    }

private:
    bool follows(std::string_view text) const { return tokens_.back().is(text); }

    void words(std::initializer_list<const char*> list) {
        for (const char* word : list) {
            items_.push_back({word});
        }
    }

    void declared(Kind kind) {
        for (const auto& entry : tree_.entries()) {
            if (entry->kind == kind && entry->name) {
                items_.push_back({printName(entry->name.text), detailOf(*entry.declaration)});
            }
        }
    }

    void fields(const Declaration& owner) {
        for (const FieldSyntax& field : owner.fields) {
            items_.push_back({field.name.text, std::string(owner.slice(field.type.span))});
        }
    }

    const Declaration* find(Kind kind, std::string_view name) const {
        const auto* entry = findDeclared(tree_, kind, name);
        return entry == nullptr ? nullptr : entry->declaration.get();
    }

    const Declaration* parameterOwner() const {
        if (written_.kind == Kind::Function) {
            return &written_;
        }
        return written_.input ? find(Kind::Input, written_.input.text) : nullptr;
    }

    void parts(const Declaration* type) {
        if (type != nullptr) {
            fields(*type);
            for (const Name& member : type->members) {
                items_.push_back({member.text, type->name.text});
            }
        }
    }

    bool followsList() const {
        const Declaration* variable =
            tokens_.size() < 2 ? nullptr : find(Kind::Variable, tokens_[tokens_.size() - 2].text);
        return variable != nullptr && variable->type && !variable->type->item.empty();
    }

    /// The record that a type is, or is a list of.
    const Declaration* recordOf(const TypeSyntax& type) const {
        return type.item.empty() ? find(Kind::Record, type.name.text) : recordOf(type.item.front());
    }

    /// The bracket that is still open after a token, or -1.
    std::ptrdiff_t openerAt(std::ptrdiff_t index) const {
        for (int depth = 0; index >= 0 && (depth += nestingOf(tokens_[index])) < 1;) {
            --index;
        }
        return index;
    }

    /// The enum or record of a chain such as `orders[i].size`.
    const Declaration* typeEndingAt(std::ptrdiff_t index) const {
        std::vector<std::string_view> chain;
        for (; index >= 0; index -= 2) {
            while (index >= 0 && nestingOf(tokens_[index]) < 0) {
                index = openerAt(index - 1) - 1;
            }
            if (index >= 0) {
                chain.push_back(tokens_[index].text);
            }
            if (index < 1 || !tokens_[index - 1].is(".")) {
                break;
            }
        }
        const Declaration* type = chain.empty() ? nullptr : typeOfName(chain.back());
        for (auto i = std::ssize(chain) - 2; i >= 0; --i) {
            type = typeOfField(type, chain[i]);
        }
        return type;
    }

    const Declaration* typeOfField(const Declaration* owner, std::string_view name) const {
        if (owner == nullptr) {
            return nullptr;
        }
        const auto field = std::ranges::find(owner->fields, name, [](const auto& f) { return f.name.text; });
        return field == owner->fields.end() ? nullptr : recordOf(field->type);
    }

    const Declaration* typeOfName(std::string_view name) const {
        if (const Declaration* type = typeOfField(parameterOwner(), name)) {
            return type;
        }
        for (const Kind kind : {Kind::Variable, Kind::Function}) {
            if (const Declaration* value = find(kind, name); value != nullptr && value->type) {
                return recordOf(*value->type);
            }
        }
        return find(Kind::Enum, name);
    }

    void expression() {
        const std::ptrdiff_t opener = openerAt(std::ssize(tokens_) - 1);
        if (opener > 0 && tokens_[opener].is("{") && (follows("{") || follows(","))) {
            if (const Declaration* record = find(Kind::Record, tokens_[opener - 1].text)) {
                fields(*record);
                return;
            }
        }
        if (written_.kind == Kind::Transition || written_.kind == Kind::Function || written_.kind == Kind::Invariant) {
            if (const Declaration* owner = parameterOwner()) {
                fields(*owner);
            }
            declared(Kind::Variable);
        }
        for (const Kind kind : {Kind::Constant, Kind::Function, Kind::Enum, Kind::Record}) {
            declared(kind);
        }
        words({"true", "false", "abs", "min", "max", "len", "int", "real", "none", "in"});
    }

    void transition() {
        const std::uint32_t end = tokens_.back().span.end;
        if (written_.ends.empty() && (tokens_.size() == 2 || follows("->") || follows(","))) {
            declared(Kind::State);
        } else if (written_.ends.empty() || end == written_.ends.end) {
            words({"on", "after"});
        } else if (tokens_.back().span.begin == tokenAt(written_.text, written_.ends.end).span.begin &&
                   tokens_.back().isName()) {
            declared(follows("on") ? Kind::Input : Kind::Constant);
        } else if (follows("emit")) {
            declared(Kind::Output);
        } else if (follows("new")) {
            declared(Kind::Variable);
        } else if (written_.after && end == written_.after->span.end) {
            words({"ms", "s", "min", "h"});
        } else if (end != written_.input.span.end) {
            guardOrAction();
        }
    }

    void guardOrAction() {
        const std::ptrdiff_t opener = openerAt(std::ssize(tokens_) - 1);
        const bool acts = std::ranges::any_of(tokens_, [](const Token& token) { return token.is("/"); });
        if (opener < 0 || tokens_[opener].is("{")) {
            words({"emit", "if", "else", "push", "pop", "remove"});
        } else if (follows("[") && !acts) {
            words({"else"});
        }
        expression();
        if (opener > 1 && tokens_[opener - 2].is("emit")) {
            words({"new", "_"});
        }
    }

    void typedDeclaration() {
        const std::ptrdiff_t opener = openerAt(std::ssize(tokens_) - 1);
        const bool inValue = std::ranges::any_of(tokens_, [](const Token& token) { return token.is("="); });
        if (inValue || follows("in") || follows("..") || follows("[") || (opener > 0 && tokens_[opener - 1].is("in"))) {
            expression();
        } else if (follows(":") || follows("<")) {
            types();
            if (written_.kind == Kind::Output || written_.kind == Kind::Record) {
                words({"reusable"});
            }
        } else if (follows("reusable") && find(Kind::Enum, "reusable") == nullptr) {
            types();
        } else if (opener > 0 && tokens_[tokens_.size() - 2].is(":")) {
            words({"in"});
        }
    }

    const SyntaxTree& tree_;
    std::vector<Token> tokens_;
    Declaration written_;
    std::vector<Completion> items_;
};

/// `15m` may go on as `15ms` or `15min`. A bare number gets units only where a time must stand.
Completions durationsFor(std::string_view typed, bool timeWanted) {
    const std::size_t digits = std::min(typed.find_first_not_of("0123456789."), typed.size());
    Completions result{std::string(typed)};
    for (const std::string_view unit : {"ms", "s", "min", "h"}) {
        if (unit.starts_with(typed.substr(digits)) && (timeWanted || digits < typed.size())) {
            result.items.push_back({std::string(typed.substr(0, digits)).append(unit)});
        }
    }
    return result;
}

} // namespace

Completions completionsAfter(const SyntaxTree& tree, std::string_view before) {
    // A letter put at the cursor is the end of a word only outside comments, strings, tags and numbers.
    const std::string probe = std::string(before) + 'x';
    const std::vector<Token> tokens = tokensIn(probe);
    if (tokens.size() > 1 && tokens.back().kind == Token::Kind::Number && tokens.back().span.end == probe.size()) {
        return durationsFor(before.substr(tokens.back().span.begin), tokens[tokens.size() - 2].is("after"));
    }
    if (tokens.empty() || tokens.back().kind != Token::Kind::Word || tokens.back().span.end != probe.size()) {
        return {};
    }
    const std::uint32_t start = tokens.back().span.begin;
    Completions result{std::string(before.substr(start))};
    const QString typed = toQString(result.typed);
    for (Completion& item : Proposer(tree, before.substr(0, start)).propose()) {
        if (toQString(item.text).mid(item.text.starts_with('"') ? 1 : 0).startsWith(typed, Qt::CaseInsensitive)) {
            result.items.push_back(std::move(item));
        }
    }
    return result;
}

QStringList typeNames(const SyntaxTree& tree) {
    QStringList names;
    for (const Completion& type : Proposer(tree, {}).types()) {
        names << toQString(type.text);
    }
    return names;
}

std::string detailOf(const Declaration& declaration) {
    constexpr std::size_t kLongest = 200;
    if (declaration.kind == DeclarationKind::Transition) {
        std::string sources = declaration.source.text;
        for (const Name& source : declaration.moreSources) {
            sources += ", " + source.text;
        }
        return declaration.stays ? "in " + sources : sources + " → " + declaration.target.text;
    }
    if (declaration.kind == DeclarationKind::Invariant && declaration.value) {
        return toQString(declaration.slice(declaration.value->span).substr(0, kLongest)).simplified().toStdString();
    }
    if (declaration.kind == DeclarationKind::Variable && declaration.type) {
        return std::string(declaration.slice(declaration.type->span));
    }
    if (!declaration.name || declaration.code.end <= declaration.name.span.end) {
        return {};
    }
    const std::string_view rest = declaration.slice({declaration.name.span.end, declaration.code.end});
    static const QRegularExpression kOrigin(QStringLiteral(R"(@from:\S*)")); // an import's bookkeeping
    return toQString(rest.substr(0, kLongest)).remove(kOrigin).simplified().toStdString();
}

} // namespace pathfront::inline editor
