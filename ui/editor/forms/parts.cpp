#include "ui/editor/forms/parts.h"

#include "core/edit/declarations.h"
#include "core/edit/graph_edits.h"
#include "core/edit/lines.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "ui/editor/text/shown_text.h"
#include "ui/editor/text/tokens.h"

#include <QCoreApplication>
#include <QStringList>

#include "core/edit/block_lines.h"
#include "core/edit/ends.h"
#include "ui/editor/text/completion.h"
#include <algorithm>

namespace pathfront::inline editor {
namespace {

/// A part that may be left out, together with the word or sign that leads it.
struct Clause {
    Span whole; ///< from the end of what comes before; empty where it would go, if it is left out
    Span inner;
};

Clause clauseOf(std::uint32_t after, Span inner) {
    return {{after, inner.empty() ? after : inner.end}, inner};
}

/// The first token from an offset on that is `text` and is in no brackets opened since; empty if there is none.
Span signAfter(const Declaration& declaration, std::uint32_t from, std::string_view text) {
    int depth = 0;
    for (const Token& token : tokensIn(declaration.slice({from, declaration.code.end}))) {
        if (depth == 0 && token.is(text)) {
            return token.span.shifted(from);
        }
        depth += nestingOf(token);
    }
    return {};
}

Span listCloser(const Declaration& declaration) {
    const bool braced = declaration.kind == DeclarationKind::Enum || declaration.kind == DeclarationKind::Record;
    const Token opener = tokenAt(declaration.text, declaration.name.span.end);
    return opener.is(braced ? "{" : "(") ? signAfter(declaration, opener.span.end, braced ? "}" : ")") : Span();
}

Clause typeClause(const Declaration& d) {
    return clauseOf(d.kind == DeclarationKind::Function ? listCloser(d).end : d.name.span.end,
                    d.type ? d.type->span : Span());
}

Clause valueClause(const Declaration& d) {
    const std::uint32_t after = typeClause(d).whole.end;
    return clauseOf(after,
                    d.value ? Span{tokenAt(d.text, signAfter(d, after, "=").end).span.begin, d.code.end} : Span());
}

Clause conditionClause(const Declaration& d) {
    return clauseOf(d.name.span.end, claimOf(d));
}

Clause preconditionClause(const Declaration& d) {
    const std::uint32_t after = std::max(listCloser(d).end, d.name.span.end);
    return clauseOf(after,
                    d.value ? Span{tokenAt(d.text, tokenAt(d.text, after).span.end).span.begin, d.code.end} : Span());
}

Clause triggerClause(const Declaration& d) {
    return clauseOf(d.ends.end, d.after ? d.after->span : d.input ? d.input.span : d.whenDone);
}

Clause guardClause(const Declaration& d) {
    const std::uint32_t after = triggerClause(d).whole.end;
    if (!d.guard && !d.otherwise) {
        return clauseOf(after, {});
    }
    const std::uint32_t inside = signAfter(d, after, "[").end;
    const Span closer = signAfter(d, inside, "]");
    const std::vector<Token> tokens = tokensIn(d.slice({inside, closer.begin}));
    return {{after, closer.end}, Span{tokens.front().span.begin, tokens.back().span.end}.shifted(inside)};
}

Clause weightClause(const Declaration& d) {
    return clauseOf(guardClause(d).whole.end, d.weight ? d.weight->span : Span());
}

Clause actionClause(const Declaration& d) {
    return clauseOf(weightClause(d).whole.end, d.actionText);
}

std::string shownCode(std::string_view code) {
    return toQString(code).replace(QStringLiteral("\r\n"), QStringLiteral("\n")).replace(u'\r', u'\n').toStdString();
}

bool hasComment(std::string_view code) {
    const std::vector<Token> tokens = tokensIn(code);
    return code.find("//", tokens.empty() ? 0 : tokens.back().span.end) != std::string_view::npos;
}

Part clausePart(const std::function<Clause(const Declaration&)>& find, const std::string& lead,
                const std::string& tail = {}) {
    const auto write = [=](Draft& draft, ElementId element, const std::string& text) {
        const Declaration& d = *draft.entry(element).declaration;
        const Clause clause = find(d);
        if (d.stays && text.empty() && clause.whole.begin <= d.label.begin && d.label.end <= clause.whole.end) {
            requireLabelToStay(text);
        }
        if (hasComment(text)) {
            // It would swallow the rest of the line.
            throw InputError(QCoreApplication::translate("Form", "this field cannot end in a comment").toStdString());
        }
        if (text.empty() || clause.inner.empty()) {
            replacePart(draft, element, clause.whole, text.empty() ? text : lead + text + tail);
        } else {
            replacePart(draft, element, clause.inner, text);
        }
    };
    return {[find](const Declaration& d) { return shownCode(d.slice(find(d).inner)); }, write,
            [find](const Declaration& d) { return find(d).whole; }};
}

/// One kind of trigger; empty while the transition has another.
Part triggerPart(bool (*isOfKind)(const Declaration&), const std::string& lead) {
    const auto find = [isOfKind](const Declaration& d) {
        const Clause clause = triggerClause(d);
        return isOfKind(d) ? clause : Clause{clause.whole, {}};
    };
    Part part = clausePart(find, lead);
    part.write = [find, write = part.write](Draft& draft, ElementId element, const std::string& text) {
        if (!text.empty() || !find(*draft.entry(element).declaration).inner.empty()) {
            write(draft, element, text);
        }
    };
    part.place = [find](const Declaration& d) { return find(d).inner.empty() ? Span() : find(d).whole; };
    return part;
}

bool namesState(const Draft& draft, const std::string& text) {
    return findDeclared(draft.tree(), DeclarationKind::State, text) != nullptr;
}

std::string withoutBraces(const std::string& action) {
    if (!action.starts_with('{') || !action.ends_with('}')) {
        return action;
    }
    QStringList lines = toQString(action).mid(1).chopped(1).split(u'\n');
    const auto marginOf = [](const QString& line) { return line.indexOf(line.trimmed()); };
    const auto first =
        std::find_if(lines.begin() + 1, lines.end(), [](const auto& l) { return !l.trimmed().isEmpty(); });
    const QString margin = first == lines.end() ? QString() : first->left(marginOf(*first));
    for (QString& line : lines) {
        line.remove(0, line.startsWith(margin) ? margin.size() : 0);
    }
    return lines.join(u'\n').trimmed().toStdString();
}

std::string withBraces(const std::string& action) {
    if (action.starts_with('{') || (action.find('\n') == std::string::npos && !hasComment(action))) {
        return action;
    }
    std::string block = "{\n";
    for (const QString& line : toQString(action).split(u'\n')) {
        block += (line.isEmpty() ? "" : "    ") + line.toStdString() + '\n';
    }
    return block + '}';
}

const Name& itemName(const Declaration& d, std::size_t index) {
    return d.kind == DeclarationKind::Enum ? d.members.at(index) : d.fields.at(index).name;
}

Span itemSpan(const Declaration& d, std::size_t index) {
    return d.kind == DeclarationKind::Enum ? d.members.at(index).span : d.fields.at(index).span;
}

} // namespace

Part titlePart() {
    return {namePart().read, [](Draft& draft, ElementId, const std::string& text) { setTitle(draft, text); }};
}

Part wholePart() {
    return {[](const Declaration& d) { return shownCode(d.slice(d.code)); }, redeclare,
            [](const Declaration& d) { return Span{0, static_cast<std::uint32_t>(d.text.size())}; }};
}

Part namePart() {
    return {[](const Declaration& d) { return d.name.text; },
            [](Draft& draft, ElementId element, const std::string& text) { rename(draft, element, text); },
            [](const Declaration& d) { return d.name.span; }};
}

Part tagsPart() {
    const auto read = [](const Declaration& d) {
        std::string text;
        for (const Name& tag : d.tags) {
            text += (text.empty() ? "" : " ") + tag.text;
        }
        return text;
    };
    const auto write = [](Draft& draft, ElementId element, const std::string& text) {
        std::vector<std::string> tags;
        for (const QString& tag :
             toQString(text).replace(QStringLiteral(", "), QStringLiteral(" ")).split(u' ', Qt::SkipEmptyParts)) {
            tags.push_back(tag.toStdString());
        }
        setTags(draft, element, tags);
    };
    return {read, write};
}

Part typePart() {
    return clausePart(typeClause, ": ");
}

Part valuePart() {
    return clausePart(valueClause, " = ");
}

Part conditionPart() {
    return clausePart(conditionClause, ": ");
}

Part preconditionPart() {
    return clausePart(preconditionClause, " requires ");
}

std::string anyStateChoice() {
    return QCoreApplication::translate("Form", "(any state that is not final)").toStdString();
}

std::string stayChoice() {
    return QCoreApplication::translate("Form", "(stays where it is)").toStdString();
}

Part sourcePart() {
    const auto read = [](const Declaration& d) {
        return d.anySource ? anyStateChoice() : d.moreSources.empty() ? d.source.text : printSources(endsOf(d).sources);
    };
    const auto write = [](Draft& draft, ElementId element, const std::string& text) {
        TransitionEnds ends = endsOf(*draft.entry(element).declaration);
        ends.sources =
            text == anyStateChoice() && !namesState(draft, text) ? std::vector<std::string>() : std::vector{text};
        setEnds(draft, element, ends);
    };
    return {read, write, sourcesSpan};
}

Part targetPart() {
    const auto write = [](Draft& draft, ElementId element, const std::string& text) {
        TransitionEnds ends = endsOf(*draft.entry(element).declaration);
        const bool stays = text == stayChoice() && !namesState(draft, text);
        ends.targets.assign(stays ? 0 : 1, {text});
        setEnds(draft, element, ends);
    };
    const auto read = [](const Declaration& d) {
        return d.stays                ? stayChoice()
               : d.targets.size() > 1 ? printTargets({.targets = endsOf(d).targets})
                                      : d.target.text;
    };
    return {read, write, targetsSpan};
}

QStringList historyChoices() {
    return {QCoreApplication::translate("Form", "none: start afresh"),
            QCoreApplication::translate("Form", "history: its last active state"),
            QCoreApplication::translate("Form", "deep history: all that was last active")};
}

Part historyPart() {
    const auto read = [](const Declaration& d) {
        return historyChoices()[d.targets.empty() ? 0 : static_cast<int>(d.targets.front().history)].toStdString();
    };
    const auto write = [](Draft& draft, ElementId element, const std::string& text) {
        setHistory(draft, element,
                   static_cast<History>(std::max<qsizetype>(historyChoices().indexOf(toQString(text)), 0)));
    };
    return {read, write};
}

std::string initialChoice() {
    return QCoreApplication::translate("Form", "(its initial state)").toStdString();
}

Part otherwisePart() {
    const auto read = [](const Declaration& d) {
        return d.targets.empty() || !d.targets.front().otherwise ? initialChoice() : d.targets.front().otherwise.text;
    };
    const auto write = [](Draft& draft, ElementId element, const std::string& text) {
        TransitionEnds ends = endsOf(*draft.entry(element).declaration);
        if (!ends.targets.empty() && ends.targets.front().history != History::None) {
            ends.targets.front().otherwise = text == initialChoice() && !namesState(draft, text) ? "" : text;
            setEnds(draft, element, ends);
        }
    };
    return {read, write};
}

Part donePart() {
    return triggerPart([](const Declaration& d) { return !d.whenDone.empty(); }, " ");
}

Part timePart() {
    return triggerPart([](const Declaration& d) { return d.after && !d.isWithin; }, " after ");
}

Part withinPart() {
    return triggerPart([](const Declaration& d) { return d.after && d.isWithin; }, " within ");
}

Part inputPart() {
    Part part = triggerPart([](const Declaration& d) { return static_cast<bool>(d.input); }, " on ");
    part.read = [](const Declaration& d) { return d.input.text; };
    part.write = [write = part.write](Draft& draft, ElementId element, const std::string& text) {
        std::string name = text;
        const bool withParameters = text.find('(') != std::string::npos && text.ends_with(')');
        if (withParameters && findDeclared(draft.tree(), DeclarationKind::Input, text) == nullptr) {
            name = draft.entry(declare(draft, "input " + text))->name.text;
        }
        write(draft, element, name.empty() ? name : printName(name));
    };
    return part;
}

Part guardPart() {
    return clausePart(guardClause, " [", "]");
}

Part weightPart() {
    return clausePart(weightClause, " weight ");
}

Part actionPart() {
    const Part plain = clausePart(actionClause, " / ");
    return {[plain](const Declaration& d) { return withoutBraces(plain.read(d)); },
            [plain](Draft& draft, ElementId element, const std::string& text) {
                const std::string margin = marginOf(draft.tree(), draft.entry(element));
                plain.write(draft, element, std::string(trimmed(withMargin(withBraces(text), "", margin))));
            },
            plain.place};
}

Part bodyPart() {
    const auto write = [](Draft& draft, ElementId element, const std::string& text) {
        const SyntaxTree::Entry& entry = draft.entry(element);
        const std::string block = withBraces(text);
        const std::string body = block.starts_with('{') ? block : text.empty() ? "{ }" : "{ " + text + " }";
        replacePart(draft, element, entry->actionText, trimmed(withMargin(body, "", marginOf(draft.tree(), entry))));
    };
    return {[](const Declaration& d) { return withoutBraces(shownCode(d.slice(d.actionText))); }, write,
            [](const Declaration& d) { return d.actionText; }};
}

Part stateActionPart(const std::function<const SyntaxTree&()>& tree, ElementId state, ActionMoment moment) {
    return {[=](const Declaration&) { return withoutBraces(shownCode(stateActionOf(tree(), state, moment))); },
            [moment](Draft& draft, ElementId element, const std::string& text) {
                setStateAction(draft, element, moment, withBraces(text));
            }};
}

std::size_t itemCount(const Declaration& declaration) {
    return declaration.fields.size() + declaration.members.size();
}

Part itemNamePart(std::size_t index) {
    const auto write = [index](Draft& draft, ElementId element, const std::string& text) {
        const SyntaxTree::Entry& entry = draft.entry(element);
        renameAt(draft, entry.offset + itemName(*entry.declaration, index).span.begin, text);
    };
    return {[index](const Declaration& d) { return itemName(d, index).text; }, write,
            [index](const Declaration& d) { return itemName(d, index).span; }};
}

Part itemTypePart(std::size_t index) {
    return clausePart(
        [index](const Declaration& d) { return clauseOf(itemName(d, index).span.end, d.fields[index].type.span); },
        ": ");
}

Part itemDomainPart(std::size_t index) {
    Part part = clausePart(
        [index](const Declaration& d) {
            const FieldSyntax& field = d.fields.at(index);
            return clauseOf(field.type.span.end, field.domain ? field.domain->span : Span());
        },
        " in ");
    // A plain list of values needs no braces here.
    part.write = [write = part.write](Draft& draft, ElementId element, const std::string& text) {
        const bool range = std::ranges::any_of(tokensIn(text), [](const Token& token) { return token.is(".."); });
        write(draft, element, text.empty() || range || text.starts_with('{') ? text : '{' + text + '}');
    };
    return part;
}

void addItem(Draft& draft, ElementId element, const std::string& stem) {
    const auto d = draft.entry(element).declaration;
    const std::size_t count = itemCount(*d);
    // A parameter named like a variable would be stored in it.
    const auto taken = [&](const std::string& name) {
        for (std::size_t i = 0; i < count; ++i) {
            if (itemName(*d, i).text == name) {
                return true;
            }
        }
        return findDeclared(draft.tree(), DeclarationKind::Variable, name) != nullptr;
    };
    std::string item = stem;
    for (int number = 2; taken(item); ++number) {
        item = stem + std::to_string(number);
    }
    item += d->kind == DeclarationKind::Enum ? "" : ": int";
    const Span closer = listCloser(*d);
    const std::uint32_t at = count > 0 ? itemSpan(*d, count - 1).end : closer.empty() ? d->name.span.end : closer.begin;
    replacePart(draft, element, {at, at}, count > 0 ? ", " + item : closer.empty() ? '(' + item + ')' : item);
}

void removeItem(Draft& draft, ElementId element, std::size_t index) {
    const auto d = draft.entry(element).declaration;
    Span span = itemSpan(*d, index);
    const Token next = tokenAt(d->text, span.end);
    if (itemCount(*d) == 1 && (d->kind == DeclarationKind::Input || d->kind == DeclarationKind::Output)) {
        span = {d->name.span.end, listCloser(*d).end};
    } else if (next.is(",")) {
        span.end = static_cast<std::uint32_t>(d->text.find_first_not_of(' ', next.span.end));
    } else if (index > 0 && trimmed(d->slice({itemSpan(*d, index - 1).end, span.begin})) == ",") {
        span.begin = itemSpan(*d, index - 1).end;
    }
    replacePart(draft, element, span, "");
}

} // namespace pathfront::inline editor
