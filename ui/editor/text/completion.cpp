#include "ui/editor/text/completion.h"

#include "core/edit/ends.h"
#include "core/edit/lines.h"
#include "core/model/print/expression_printer.h"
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

    std::vector<Completion> propose(bool inBlock) {
        if (tokens_.empty() && inBlock) {
            words({"state", "region", "entry", "exit"});
        } else if (tokens_.empty()) {
            words({"state", "input", "event", "output", "var", "const", "enum", "record", "fun", "proc", "invariant",
                   "goal", "machine", "otherwise unspecified"});
        } else if (follows(".")) {
            parts(typeEndingAt(std::ssize(tokens_) - 2));
            methods();
        } else if (follows("(") && tokens_.size() > 1 && tokens_[tokens_.size() - 2].is("active") &&
                   find(Kind::Function, "active") == nullptr) {
            declared(Kind::State);

        } else if (isInLocalType()) {
            types();
        } else if (written_.kind == Kind::StateAction || isInProcedureBody()) {
            guardOrAction();
        } else if (written_.kind == Kind::Transition) {
            transition();
        } else if (written_.kind == Kind::Invariant) {
            if (tokens_.size() > 2) {
                expression();
            }
        } else if (written_.kind == Kind::Otherwise) {
            if (tokens_.size() == 1) {
                words({"unspecified"});
            }
        } else if (written_.kind == Kind::Goal) {
            goal();
        } else if (written_.kind == Kind::Input && !written_.isEvent && written_.name) {
            input();
        } else if (written_.kind == Kind::State && written_.name) {
            if (!written_.isRegion) {
                words({"initial", "final", "choice"});
            }
        } else if (written_.kind >= Kind::Constant && written_.kind != Kind::Enum && written_.name) {
            typedDeclaration();
        }
        return std::move(items_);
    }

    std::vector<Completion> types() {
        words({"int", "real", "bool", "string", "token", "list<int, 8>", "map<string, int, 8>"});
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

    void events() {
        for (const auto& entry : tree_.entries()) {
            if (entry->isEvent && entry->name) {
                items_.push_back({printName(entry->name.text), detailOf(*entry.declaration)});
            }
        }
    }

    /// These mean nothing in a model without blocks.
    void chartWords(std::initializer_list<const char*> list) {
        if (std::ranges::any_of(tree_.entries(), [](const auto& entry) { return entry.parent != 0; })) {
            words(list);
        }
    }

    bool followsTargetWord(std::string_view word) const {
        return follows(word) && find(Kind::State, word) == nullptr &&
               (written_.ends.empty() || written_.ends.end == tokens_.back().span.end);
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
        if (written_.kind == Kind::Function || written_.kind == Kind::Procedure || written_.kind == Kind::Input) {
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

    void methods() {
        const Declaration* variable =
            tokens_.size() < 2 ? nullptr : find(Kind::Variable, tokens_[tokens_.size() - 2].text);
        const TypeSyntax* type = variable != nullptr && variable->type ? &*variable->type : nullptr;
        if (type != nullptr && type->item.size() == 2) {
            words({"remove", "keys", "values"});
        } else if (type != nullptr && type->item.size() == 1) {
            words({"push", "pop", "remove", "indexOf", "slice"});
        } else if (type != nullptr && type->name.text == "string") {
            words({"startsWith", "endsWith", "contains"});
        }
    }

    bool isInProcedureBody() const {
        const auto opensBody = [](const Token& close, const Token& open) { return close.is(")") && open.is("{"); };
        return written_.kind == Kind::Procedure && std::ranges::adjacent_find(tokens_, opensBody) != tokens_.end();
    }

    bool isInLocalType() const { return follows(":") && tokens_.size() > 2 && tokens_[tokens_.size() - 3].is("let"); }

    /// The places of the names that `let`, loops and quantifiers have bound and that can still be seen.
    std::vector<std::ptrdiff_t> locals() const {
        std::vector<std::ptrdiff_t> found;
        std::vector<std::pair<std::size_t, bool>>
            open; // the names before each bracket, and whether a loop's go with it
        std::size_t beforeLoop = 0;
        int loopDepth = -1;
        const auto at = [&](std::ptrdiff_t i) { return i >= 0 && i < std::ssize(tokens_) ? tokens_[i] : Token(); };
        for (std::ptrdiff_t i = 0; i < std::ssize(tokens_); ++i) {
            const Token& token = tokens_[i];
            if (nestingOf(token) > 0) {
                const bool isBody = token.is("{") && std::ssize(open) == loopDepth && !at(i - 1).is("in");
                open.emplace_back(isBody ? beforeLoop : found.size(), at(i - 1).is("for"));
                loopDepth = isBody ? -1 : loopDepth;
            } else if (nestingOf(token) < 0 && !open.empty()) {
                found.resize(open.back().second ? found.size() : open.back().first);
                open.pop_back();
            } else if (token.is("for")) {
                beforeLoop = found.size();
                loopDepth = static_cast<int>(open.size());
            } else if (at(i - 1).is("let") && token.kind == Token::Kind::Word) {
                found.push_back(i);
            } else if (token.is("in")) {
                const std::ptrdiff_t first = at(i - 2).is(",") ? i - 3 : i - 1;
                const Token word = at(first - 1).is("(") ? at(first - 2) : at(first - 1);
                for (std::ptrdiff_t name = first;
                     name < i && (word.is("for") || word.is("any") || word.is("all") || word.is("count")); name += 2) {
                    found.push_back(name);
                }
            }
        }
        return found;
    }

    /// Its record, as far as the first words of what it is given tell.
    const Declaration* typeOfLocal(std::ptrdiff_t index) const {
        const std::ptrdiff_t size = std::ssize(tokens_);
        std::ptrdiff_t value = index + 2;
        if (value < size && (tokens_[value].is("values") || tokens_[value].is("slice"))) {
            value += 2;
        }
        if (value >= size || tokens_[index + 1].is(",")) {
            return nullptr;
        }
        const Declaration* record = find(Kind::Record, tokens_[value].text);
        return record != nullptr ? record : typeOfDeclared(tokens_[value].text);
    }

    /// The record that a type is, or that it holds as a list's items or a map's values.
    const Declaration* recordOf(const TypeSyntax& type) const {
        return type.item.empty() ? find(Kind::Record, type.name.text) : recordOf(type.item.back());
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
        const std::vector<std::ptrdiff_t> seen = locals();
        const auto local =
            std::find_if(seen.rbegin(), seen.rend(), [&](std::ptrdiff_t i) { return tokens_[i].is(name); });
        return local != seen.rend() ? typeOfLocal(*local) : typeOfDeclared(name);
    }

    const Declaration* typeOfDeclared(std::string_view name) const {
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
        const bool isOnTests = written_.kind == Kind::Goal || isInPrecondition();
        if (written_.kind == Kind::Transition || written_.kind == Kind::StateAction ||
            written_.kind == Kind::Function || written_.kind == Kind::Procedure || written_.kind == Kind::Invariant ||
            isOnTests) {
            for (const std::ptrdiff_t local : locals()) {
                items_.push_back({std::string(tokens_[local].text)});
            }
            if (const Declaration* owner = parameterOwner()) {
                fields(*owner);
            }
            declared(Kind::Variable);
            isOnTests ? words({"active"}) : chartWords({"active"});
            words({"now"});
        }
        for (const Kind kind : {Kind::Constant, Kind::Function, Kind::Enum, Kind::Record}) {
            declared(kind);
        }
        words({"true", "false"});
        for (std::string& name : builtInFunctions()) {
            items_.push_back({std::move(name)});
        }
        words({"none", "in"});
    }

    bool isInPrecondition() const {
        for (std::ptrdiff_t i = 2; written_.kind == Kind::Input && i < std::ssize(tokens_); ++i) {
            if (tokens_[i].is("requires") && openerAt(i) < 0) {
                return true;
            }
        }
        return false;
    }

    void input() {
        if (isInPrecondition()) {
            expression();
        } else if (openerAt(std::ssize(tokens_) - 1) < 0) {
            words({"requires"});
        } else {
            typedDeclaration();
        }
    }

    void goal() {
        constexpr std::size_t kBeforeParts = 3;
        if (tokens_.size() < kBeforeParts) {
            return;
        }
        const std::string_view last = tokens_.back().text;
        const bool mayBeAPart = (tokens_.size() - kBeforeParts) % 2 == 0;
        if (mayBeAPart && (tokens_.size() == kBeforeParts || !written_.members.empty())) {
            declared(Kind::Transition);
            declared(Kind::State);
        }
        if (!mayBeAPart && (!written_.members.empty() ||
                            (tokens_.size() == kBeforeParts + 1 &&
                             (find(Kind::Transition, last) != nullptr || find(Kind::State, last) != nullptr)))) {
            words({"then"});
        } else if (written_.members.empty()) {
            expression();
        }
    }

    void transition() {
        const std::uint32_t end = tokens_.back().span.end;
        if ((written_.ends.empty() && (tokens_.size() == 2 || follows("->") || follows(","))) ||
            followsTargetWord("local")) {
            declared(Kind::State);
            if (follows("->")) {
                chartWords({"local"});
            }
            if (std::ranges::any_of(tokens_, [](const Token& token) { return token.is("->"); })) {
                chartWords({"history", "deep history"});
            }
        } else if (followsTargetWord("history") || followsTargetWord("else")) {
            declared(Kind::State);
        } else if (followsTargetWord("deep")) {
            words({"history"});
        } else if (follows("when") && !written_.input && find(Kind::State, "when") == nullptr) {
            words({"done"});
        } else if (written_.ends.empty() || end == written_.ends.end) {
            words({"on", "after", "within"});
            chartWords({"when done"});
        } else if (tokens_.back().span.begin == tokenAt(written_.text, written_.ends.end).span.begin &&
                   tokens_.back().isName()) {
            follows("on") ? declared(Kind::Input) : timeValues();
        } else if (written_.after && written_.guardText.empty() && written_.actionText.empty() &&
                   (follows("+") || follows("-") || follows("*"))) {
            timeValues();
        } else if (written_.after && end == written_.after->span.end) {
            words({"ms", "s", "min", "h"});
        } else if (end != written_.input.span.end && end != written_.whenDone.end) {
            guardOrAction();
        }
    }

    void timeValues() {
        for (const Kind kind : {Kind::Constant, Kind::Variable, Kind::Function}) {
            declared(kind);
        }
        words({"now"});
    }

    void guardOrAction() {
        if (follows("emit") || follows("new")) {
            declared(follows("emit") ? Kind::Output : Kind::Variable);
            if (follows("new")) {
                words({"token"});
            }
            return;
        }
        if (follows("raise")) {
            events();
            return;
        }
        const std::ptrdiff_t opener = openerAt(std::ssize(tokens_) - 1);
        const bool acts = std::ranges::any_of(tokens_, [](const Token& token) { return token.is("/"); });
        if (opener < 0 || tokens_[opener].is("{")) {
            words({"emit", "raise", "if", "else", "for", "let", "either", "or", "unordered", "push", "pop", "remove"});
            declared(Kind::Procedure);
        } else if (follows("[") && !acts) {
            words({"else"});
        }
        expression();
        if (opener > 1 && tokens_[opener - 2].is("emit")) {
            words({"new", "_"});
        } else if (follows("=") && tokens_.size() > 2 && tokens_[tokens_.size() - 3].is("let")) {
            words({"new token"});
        }
    }

    void typedDeclaration() {
        const std::ptrdiff_t opener = openerAt(std::ssize(tokens_) - 1);
        const bool inValue = std::ranges::any_of(tokens_, [](const Token& token) { return token.is("="); });
        if (inValue || follows("in") || follows("..") || follows("[") || (opener > 0 && tokens_[opener - 1].is("in"))) {
            expression();
        } else if (follows(":") || follows("<") ||
                   (follows(",") && tokens_.size() > 3 && tokens_[tokens_.size() - 4].is("map"))) {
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

Completions completionsAfter(const SyntaxTree& tree, std::string_view before, bool inBlock) {
    // A letter put at the cursor is the end of a word only outside comments, strings, tags and numbers.
    const std::string probe = std::string(before) + 'x';
    const std::vector<Token> tokens = tokensIn(probe);
    if (tokens.size() > 1 && tokens.back().kind == Token::Kind::Number && tokens.back().span.end == probe.size()) {
        return durationsFor(before.substr(tokens.back().span.begin), isTimeWord(tokens[tokens.size() - 2]));
    }
    if (tokens.empty() || tokens.back().kind != Token::Kind::Word || tokens.back().span.end != probe.size()) {
        return {};
    }
    const std::uint32_t start = tokens.back().span.begin;
    Completions result{std::string(before.substr(start))};
    const QString typed = toQString(result.typed);
    for (Completion& item : Proposer(tree, before.substr(0, start)).propose(inBlock)) {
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

Span claimOf(const Declaration& declaration) {
    if (declaration.kind != DeclarationKind::Invariant && declaration.kind != DeclarationKind::Goal) {
        return {};
    }
    const std::vector<Name>& parts = declaration.members;
    return declaration.value ? declaration.value->span
           : parts.empty()   ? Span()
                             : Span{parts.front().span.begin, parts.back().span.end};
}

std::string detailOf(const Declaration& declaration) {
    constexpr std::size_t kLongest = 200;
    if (declaration.kind == DeclarationKind::Transition) {
        std::string sources = declaration.source.text;
        for (const Name& source : declaration.moreSources) {
            sources += ", " + source.text;
        }
        std::string targets;
        for (const TargetSyntax& target : declaration.targets) {
            targets += targets.empty() ? "" : ", ";
            targets += target.history == History::Deep ? "deep " : "";
            targets += target.history == History::None ? "" : "history ";
            targets += target.state.text;
        }
        return declaration.stays ? "in " + sources : sources + " → " + targets;
    }
    if (const Span claim = claimOf(declaration); !claim.empty()) {
        return toQString(declaration.slice(claim).substr(0, kLongest)).simplified().toStdString();
    }
    if (declaration.kind == DeclarationKind::Variable && declaration.type) {
        return std::string(declaration.slice(declaration.type->span));
    }
    if (!declaration.name || declaration.code.end <= declaration.name.span.end) {
        return {};
    }
    const Span block = declaration.kind == DeclarationKind::Procedure ? declaration.actionText : declaration.opening;
    const std::uint32_t end = block.empty() ? declaration.code.end : block.begin;
    const std::string rest =
        (declaration.isRegion ? "region" : "") + std::string(declaration.slice({declaration.name.span.end, end}));
    static const QRegularExpression kOrigin(QStringLiteral(R"(@from:\S*)")); // an import's bookkeeping
    return toQString(rest.substr(0, kLongest)).remove(kOrigin).simplified().toStdString();
}

} // namespace pathfront::inline editor
