#include "core/model/syntax/syntax_tree.h"

#include "core/model/limits.h"
#include "core/model/spelling.h"
#include "core/model/syntax/declaration_parser.h"
#include "core/model/syntax/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace pathfront::inline model {
namespace {

using SyntaxEntry = SyntaxTree::Entry;

ParsedDeclaration pastTheLimit(std::string_view rest, std::size_t limit, std::string_view what) {
    const std::string message = fmt::format("a model may have at most {} {}", limit, what);
    return {{.kind = DeclarationKind::Unreadable,
             .text = std::string(rest),
             .problems = {{Severity::Error, {}, message}},
             .broken = true},
            static_cast<std::uint32_t>(rest.size()) + 1};
}

ParsedDeclaration parseWithinLimits(std::string_view rest, bool inLayout, std::size_t declarationsBefore) {
    if (declarationsBefore == 0 && hasTooManyWords(rest)) {
        return pastTheLimit(rest, limits::kWords, "words and numbers");
    }
    return declarationsBefore < limits::kDeclarations ? parseDeclaration(rest, inLayout)
                                                      : pastTheLimit(rest, limits::kDeclarations, "declarations");
}

// Each fresh entry without an id takes that of the first unclaimed old entry with the same key.
template <typename KeyOf>
void inheritIds(std::span<SyntaxEntry> fresh, std::vector<const SyntaxEntry*>& unclaimed, KeyOf keyOf) {
    std::multimap<decltype(keyOf(fresh.front())), const SyntaxEntry**> byKey;
    for (const SyntaxEntry*& old : unclaimed) {
        if (old != nullptr) {
            byKey.emplace(keyOf(*old), &old);
        }
    }
    for (SyntaxEntry& entry : fresh) {
        const auto match = byKey.lower_bound(keyOf(entry));
        if (entry.id == 0 && match != byKey.end() && match->first == keyOf(entry)) {
            entry.id = std::exchange(*match->second, nullptr)->id;
            byKey.erase(match);
        }
    }
}

} // namespace

SyntaxTree::SyntaxTree(std::string text) : text_(std::move(text)) {
    parseFrom(0, {}, 0, {});
}

SyntaxTree SyntaxTree::edited(const TextEdit& edit) const {
    SyntaxTree next;
    next.text_ = text_;
    next.text_.replace(edit.replaced.begin, edit.replaced.size(), edit.text);
    next.nextId_ = nextId_;
    const auto first = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.offset + entry.reach > edit.replaced.begin; });
    next.entries_.reserve(entries_.size() + 1);
    next.entries_.assign(entries_.begin(), first);
    next.parseFrom(first == entries_.end() ? 0 : first->offset, entries_, first - entries_.begin(), edit);
    return next;
}

void SyntaxTree::parseFrom(std::uint32_t offset, const std::vector<Entry>& old, std::size_t firstReplaced,
                           const TextEdit& edit) {
    // Unsigned wrap-around makes this serve as a negative shift too.
    const std::uint32_t shift = static_cast<std::uint32_t>(edit.text.size()) - edit.replaced.size();
    int line = firstReplaced < old.size() ? old[firstReplaced].line : 1;
    bool inLayout = firstReplaced < old.size() && old[firstReplaced].inLayout;

    std::size_t kept = firstReplaced; // the first old entry that the new text may still hold unchanged
    for (;;) {
        while (kept < old.size() && (old[kept].offset < edit.replaced.end || old[kept].offset + shift < offset)) {
            ++kept;
        }
        if (offset == text_.size() ||
            (kept < old.size() && old[kept].offset + shift == offset && old[kept].inLayout == inLayout)) {
            break;
        }
        const std::string_view rest = std::string_view(text_).substr(offset);
        auto [declaration, reach] = parseWithinLimits(rest, inLayout, entries_.size());
        entries_.push_back({0, offset, reach, line, inLayout, std::make_shared<Declaration>(std::move(declaration))});
        const Declaration& added = *entries_.back().declaration;
        offset += added.text.size();
        line += countLineEnds(added.text);
        inLayout = inLayout || (added.kind == DeclarationKind::Layout && !added.broken);
    }

    const std::span fresh = std::span(entries_).subspan(firstReplaced);
    std::vector<const Entry*> unclaimed;
    for (std::size_t i = firstReplaced; i < kept; ++i) {
        unclaimed.push_back(&old[i]);
    }
    if (!unclaimed.empty()) {
        inheritIds(fresh, unclaimed, [](const Entry& e) { return std::pair(e->kind, std::string_view(e->name.text)); });
        inheritIds(fresh, unclaimed, [](const Entry& e) { return e->kind; });
    }
    for (Entry& entry : fresh) {
        entry.id = entry.id != 0 ? entry.id : nextId_++;
    }

    const int lineShift = kept < old.size() ? line - old[kept].line : 0;
    for (std::size_t i = kept; i < old.size(); ++i) {
        Entry& moved = entries_.emplace_back(old[i]);
        moved.offset += shift;
        moved.line += lineShift;
    }
    findParents();
}

void SyntaxTree::findParents() {
    std::vector<ElementId> open;
    for (Entry& entry : entries_) {
        entry.parent = open.empty() || entry.inLayout ? 0 : open.back();
        if (!entry->opening.empty()) {
            open.push_back(entry.id);
        } else if (entry->kind == DeclarationKind::BlockEnd && !open.empty()) {
            open.pop_back();
        }
    }
}

const SyntaxTree::Entry* SyntaxTree::find(ElementId id) const {
    const auto found = std::ranges::find(entries_, id, &Entry::id);
    return found == entries_.end() ? nullptr : &*found;
}

const SyntaxTree::Entry* SyntaxTree::entryAt(std::uint32_t offset) const {
    const auto after = std::ranges::upper_bound(entries_, offset, {}, &Entry::offset);
    return after == entries_.begin() ? nullptr : &*std::prev(after);
}

Position SyntaxTree::positionOf(std::uint32_t offset) const {
    const Entry* entry = entryAt(offset);
    if (entry == nullptr) {
        return {};
    }
    std::string_view before = std::string_view((*entry)->text).substr(0, offset - entry->offset);
    const int line = entry->line + countLineEnds(before);
    before.remove_prefix(before.find_last_of("\r\n") + 1);
    if (line == 1 && before.starts_with("\xEF\xBB\xBF")) {
        before.remove_prefix(3);
    }
    return {line, static_cast<int>(characterCount(before)) + 1};
}

} // namespace pathfront::inline model
