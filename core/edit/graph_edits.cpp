#include "core/edit/graph_edits.h"

#include "core/edit/declarations.h"
#include "core/edit/ends.h"
#include "core/edit/lines.h"
#include "core/edit/missing.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/syntax/lexer.h"

#include <algorithm>

namespace pathfront::inline edit {
namespace {

std::string spelledName(const Draft& draft, ElementId element) {
    const Declaration& declaration = *draft.entry(element).declaration;
    return std::string(declaration.slice(declaration.name.span));
}

/// A label as typed, cut where the model's own syntax differs from it.
struct TypedLabel {
    std::string input;                   ///< spelled for a model
    std::vector<std::string> parameters; ///< each with or without its type
    std::string rest;
};

/// `weight` may be a word of the input's name, unless a number follows or the transition has a weight already.
TypedLabel splitLabel(std::string_view text, bool hasWeight) {
    TypedLabel label;
    Token token = tokenAt(text, 0);
    const auto next = [&] { token = tokenAt(text, token.span.end); };
    const Token second = tokenAt(text, token.span.end);
    // An input may well be called `within`, or start with that word.
    const bool endsAfterOneWord = second.kind == Token::Kind::Word && !tokenAt(text, second.span.end).isName();
    if (isTimeWord(token) && startsTime(second) &&
        (token.is("after") || second.kind != Token::Kind::Word || endsAfterOneWord)) {
        return {.rest = std::string(text)};
    }
    if (token.is("when") && second.is("done") && !tokenAt(text, second.span.end).isName()) {
        return {.rest = std::string(text)};
    }
    if (token.is("on") && second.isName()) {
        next();
    }
    // Several words make one name, which saves newcomers the quotes.
    const Token first = token;
    std::uint32_t end = first.span.begin;
    const auto startsWeight = [&] {
        const Token value = tokenAt(text, token.span.end);
        return token.is("weight") &&
               (value.kind == Token::Kind::Number || (hasWeight && value.kind != Token::Kind::End));
    };
    for (; (token.isName() || token.kind == Token::Kind::Number) && !startsWeight(); next()) {
        end = token.span.end;
    }
    const std::string_view name = text.substr(first.span.begin, end - first.span.begin);
    label.input = name.empty() || (name == first.text && first.isName()) ? std::string(name) : printString(name);
    if (!name.empty() && token.is("(")) {
        std::uint32_t begin = token.span.end;
        for (int depth = 1; depth > 0;) {
            next();
            if (token.kind == Token::Kind::End) {
                throw InputError("expected ')' after the parameters");
            }
            depth += token.is("(") || token.is("{") ? 1 : token.is(")") || token.is("}") ? -1 : 0;
            if (depth == 0 || (depth == 1 && token.is(","))) {
                label.parameters.emplace_back(trimmed(text.substr(begin, token.span.begin - begin)));
                begin = token.span.end;
            }
        }
        std::erase(label.parameters, "");
        end = token.span.end;
    }
    label.rest = text.substr(end);
    return label;
}

void declareParameters(Draft& draft, ElementId transition, const TypedLabel& label) {
    for (const std::string& typed : label.parameters) {
        const Declaration& use = *draft.entry(transition).declaration;
        const std::string name(tokenAt(typed, 0).text);
        const std::string parameter = name == typed ? name + ": " + guessType(draft.tree(), use, name) : typed;
        const SyntaxTree::Entry* input = findDeclared(draft.tree(), DeclarationKind::Input, use.input.text);
        if (input == nullptr) {
            declare(draft, "input " + label.input + "(" + parameter + ")");
            continue;
        }
        const std::vector<FieldSyntax>& fields = (*input)->fields;
        const auto known = std::ranges::find(fields, name, [](const FieldSyntax& field) { return field.name.text; });
        if (fields.empty()) {
            replacePart(draft, input->id, {(*input)->name.span.end, (*input)->code.end}, "(" + parameter + ")");
        } else if (known == fields.end()) {
            replacePart(draft, input->id, {fields.back().span.end, fields.back().span.end}, ", " + parameter);
        } else if (name != typed) {
            replacePart(draft, input->id, known->span, parameter);
        }
    }
}

bool compete(const SyntaxTree& tree, const Declaration& a, const Declaration& b) {
    const auto time = [](const Declaration& d) { return d.after ? d.slice(d.after->span) : std::string_view(); };
    if (a.input.text != b.input.text || time(a) != time(b) || a.isWithin != b.isWithin ||
        a.whenDone.empty() != b.whenDone.empty()) {
        return false;
    }
    const std::vector<std::string> own = endsOf(a.anySource ? b : a).sources;
    if (a.anySource || b.anySource) {
        return own.empty() || std::ranges::any_of(own, [&](const std::string& name) {
                   const auto* state = findDeclared(tree, DeclarationKind::State, name);
                   return state == nullptr || state->parent == 0;
               });
    }
    return std::ranges::find_first_of(own, endsOf(b).sources) != own.end();
}

} // namespace

ElementId addTransition(Draft& draft, ElementId source, ElementId target) {
    return declare(draft, freshName(draft.tree(), DeclarationKind::Transition, "t1") + ": " +
                              spelledName(draft, source) + " -> " + spelledName(draft, target));
}

void setTags(Draft& draft, ElementId element, const std::vector<std::string>& tags) {
    std::vector<std::string> wanted;
    for (const std::string& tag : tags) {
        const std::string_view name = trimmed(tag).substr(trimmed(tag).starts_with('@') ? 1 : 0);
        if (name.find_first_of(" \t\r\n") != std::string_view::npos) {
            throw InputError("a tag cannot hold a space");
        }
        if (!name.empty()) {
            wanted.emplace_back(name);
        }
    }
    const SyntaxTree::Entry& entry = draft.entry(element);
    if (std::ranges::equal(entry->tags, wanted, {}, &Name::text)) {
        return;
    }
    Draft::Batch edits;
    for (const Name& tag : entry->tags) {
        edits.push_back({withSpaceBefore(*entry.declaration, tag.span).shifted(entry.offset), ""});
    }
    std::string text;
    for (const std::string& tag : wanted) {
        text += " @" + tag;
    }
    const std::uint32_t end =
        entry.offset +
        (entry->opening.empty() ? entry->code.end : withSpaceBefore(*entry.declaration, entry->opening).begin);
    // A tag runs to the next space, so it would swallow a comment or a brace that touches it.
    text += !text.empty() && !trimmed(std::string_view(draft.tree().text()).substr(end, 1)).empty() ? " " : "";
    edits.push_back({{end, end}, text});
    draft.apply(std::move(edits));
}

std::string labelOf(const Declaration& transition) {
    Span span = transition.label;
    span.begin = transition.input ? transition.input.span.begin : span.begin;
    return std::string(transition.slice(span));
}

void setLabel(Draft& draft, ElementId transition, std::string_view label) {
    const auto before = draft.shared();
    const SyntaxTree::Entry& entry = draft.entry(transition);
    if (entry->ends.empty()) {
        throw InputError(entry->problems.front().message);
    }
    label = trimmed(label);
    if (withLineEnds(*before, label) == withLineEnds(*before, labelOf(*entry.declaration))) {
        return;
    }
    if (entry->stays) {
        requireLabelToStay(label);
    }
    const TypedLabel typed = splitLabel(label, entry->weight.has_value());
    std::string text = (typed.input.empty() ? "" : "on " + typed.input) + typed.rest;
    if (const Declaration parsed = parseOne("t: a -> b " + text); parsed.code.end != parsed.text.size()) {
        throw InputError("a label cannot end in a comment");
    }
    text = (entry->label.begin == entry->ends.end && !text.empty() ? " " : "") + text;
    replacePart(
        draft, transition,
        text.empty() && !entry->label.empty() ? withSpaceBefore(*entry.declaration, entry->label) : entry->label, text);
    declareParameters(draft, transition, typed);
}

std::vector<ElementId> competitorsOf(const SyntaxTree& tree, ElementId transition) {
    std::vector<ElementId> competitors;
    const SyntaxTree::Entry* own = tree.find(transition);
    for (const auto& entry : tree.entries()) {
        if (own != nullptr && entry->kind == DeclarationKind::Transition &&
            compete(tree, *entry.declaration, *own->declaration)) {
            competitors.push_back(entry.id);
        }
    }
    return competitors;
}

} // namespace pathfront::inline edit
