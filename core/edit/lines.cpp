#include "core/edit/lines.h"

#include "core/model/input_error.h"
#include "core/model/syntax/declaration_parser.h"

#include <algorithm>

namespace pathfront::inline edit {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Declarations of one group may not have the same name.
DeclarationKind nameGroup(DeclarationKind kind) {
    return kind == DeclarationKind::Constant ? DeclarationKind::Variable
           : kind == DeclarationKind::Enum   ? DeclarationKind::Record
                                             : kind;
}

} // namespace

std::uint32_t layoutStart(const SyntaxTree& tree) {
    const auto found = std::ranges::find_if(
        tree.entries(), [](const auto& e) { return e->kind == DeclarationKind::Layout && !e->broken; });
    return found == tree.entries().end() ? static_cast<std::uint32_t>(tree.text().size()) : ownSpan(*found).begin;
}

std::string withLineEnds(const SyntaxTree& tree, std::string_view text) {
    const std::string_view lineEnd = lineEndOf(tree.text());
    std::string result;
    char before = 0;
    for (const char c : text) {
        if (c != '\r' && c != '\n') {
            result += c;
        } else if (c == '\r' || before != '\r') {
            result += lineEnd;
        }
        before = c;
    }
    return result;
}

std::uint32_t insertLines(Draft& draft, std::uint32_t offset, std::string_view lines) {
    const std::string_view before = std::string_view(draft.tree().text()).substr(0, offset);
    const bool lineIsOpen =
        !before.empty() && before != kByteOrderMark && before.back() != '\n' && before.back() != '\r';
    const std::string closing = withLineEnds(draft.tree(), lineIsOpen ? "\n" : "");
    draft.apply({{offset, offset}, closing + withLineEnds(draft.tree(), lines)});
    return offset + static_cast<std::uint32_t>(closing.size());
}

std::uint32_t insertDeclarations(Draft& draft, DeclarationKind kind, const std::string& lines) {
    const SyntaxTree::Entry* last = nullptr;
    DeclarationKind lastKind = DeclarationKind::Header;
    for (const auto& entry : draft.tree().entries()) {
        // All that stands in a block is part of a state.
        const bool inBlock = entry.parent != 0 && entry->kind != DeclarationKind::Layout;
        if (const DeclarationKind own = inBlock ? DeclarationKind::State : entry->kind;
            own >= lastKind && own <= kind) {
            last = &entry;
            lastKind = own;
        }
    }
    if (last == nullptr) {
        return insertLines(draft, draft.tree().entries().empty() ? 0 : ownSpan(draft.tree().entries().front()).begin,
                           lines);
    }
    const std::string gap =
        lastKind == kind || kind == DeclarationKind::Title || kind == DeclarationKind::Otherwise ? "" : "\n";
    const auto gapSize = static_cast<std::uint32_t>(withLineEnds(draft.tree(), gap).size());
    return insertLines(draft, last->span().end, gap + lines) + gapSize;
}

Span ownSpan(const SyntaxTree::Entry& entry) {
    const bool marked = entry.offset == 0 && entry->text.starts_with(kByteOrderMark);
    return {marked ? static_cast<std::uint32_t>(kByteOrderMark.size()) : entry.offset, entry.span().end};
}

Span withComments(const SyntaxTree& tree, const SyntaxTree::Entry& entry) {
    Span span = ownSpan(entry);
    const SyntaxTree::Entry* above = entry.offset > 0 ? tree.entryAt(entry.offset - 1) : nullptr;
    if (above == nullptr || (*above)->kind != DeclarationKind::Blank) {
        return span;
    }
    const std::string_view lineEnd = lineEndOf(tree.text());
    std::string_view lines = std::string_view(tree.text()).substr(0, span.begin).substr(ownSpan(*above).begin);
    while (lines.ends_with(lineEnd)) {
        const std::size_t before = lines.substr(0, lines.size() - lineEnd.size()).find_last_of("\r\n");
        const std::string_view line = lines.substr(before + 1);
        if (trimmed(line).empty()) {
            break;
        }
        span.begin -= line.size();
        lines.remove_suffix(line.size());
    }
    return span;
}

Span withSpaceBefore(const Declaration& declaration, Span span) {
    return {static_cast<std::uint32_t>(declaration.text.find_last_not_of(" \t", span.begin - 1)) + 1, span.end};
}

std::string_view commentAfter(const Declaration& declaration) {
    return trimmed(std::string_view(declaration.text).substr(declaration.code.end));
}

Declaration parseOne(std::string_view code) {
    code = trimmed(code);
    Declaration declaration = code.empty() ? Declaration() : parseDeclaration(code, false).declaration;
    if (declaration.broken) {
        throw InputError(declaration.problems.front().message);
    }
    if (declaration.text.size() != code.size() || declaration.kind == DeclarationKind::Blank ||
        declaration.kind == DeclarationKind::Layout) {
        throw InputError("expected one declaration; only what is in brackets or braces may span lines");
    }
    return declaration;
}

const SyntaxTree::Entry* findDeclared(const SyntaxTree& tree, DeclarationKind kind, std::string_view name) {
    const auto found = std::ranges::find_if(
        tree.entries(), [&](const auto& e) { return nameGroup(e->kind) == nameGroup(kind) && e->name.text == name; });
    return found == tree.entries().end() ? nullptr : &*found;
}

void requireFreeName(const SyntaxTree& tree, DeclarationKind kind, std::string_view name) {
    if (const SyntaxTree::Entry* holder = findDeclared(tree, kind, name)) {
        throw InputError("the name '" + std::string(name) + "' is taken, on line " + std::to_string(holder->line));
    }
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

FreshNames::FreshNames(const SyntaxTree& tree, DeclarationKind kind) {
    for (const auto& entry : tree.entries()) {
        if (nameGroup(entry->kind) == nameGroup(kind)) {
            taken_.insert(entry->name.text);
        }
    }
}

std::string FreshNames::take(std::string_view wanted) {
    const std::string stem(wanted.substr(0, wanted.find_last_not_of("0123456789") + 1));
    int& number = lastNumber_.try_emplace(stem, 1).first->second;
    std::string name(wanted);
    while (!taken_.insert(name).second) {
        name = stem + std::to_string(++number);
    }
    return name;
}

} // namespace pathfront::inline edit
