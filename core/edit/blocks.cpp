#include "core/edit/blocks.h"

#include "core/model/input_error.h"

#include <algorithm>

namespace pathfront::inline edit {

namespace {

std::vector<const SyntaxTree::Entry*> entriesIn(const SyntaxTree& tree, ElementId parent, DeclarationKind kind) {
    std::vector<const SyntaxTree::Entry*> found;
    for (const auto& entry : tree.entries()) {
        if (entry.parent == parent && entry->kind == kind) {
            found.push_back(&entry);
        }
    }
    return found;
}

} // namespace

std::span<const SyntaxTree::Entry> withBlock(const SyntaxTree& tree, const SyntaxTree::Entry& entry) {
    const auto rest = std::span(tree.entries()).subspan(&entry - tree.entries().data());
    if (entry->opening.empty()) {
        return rest.first(1);
    }
    const auto closing = std::ranges::find_if(
        rest, [&](const auto& e) { return e.parent == entry.id && e->kind == DeclarationKind::BlockEnd; });
    return rest.first(closing == rest.end() ? 1 : closing - rest.begin() + 1);
}

void requireClosedBlocks(const SyntaxTree& tree) {
    std::vector<int> open;
    for (const auto& entry : tree.entries()) {
        if (!entry->opening.empty()) {
            open.push_back(entry.line);
        } else if (entry->kind == DeclarationKind::BlockEnd) {
            if (open.empty()) {
                throw InputError("the '}' on line " + std::to_string(entry.line) + " closes nothing");
            }
            open.pop_back();
        }
    }
    if (!open.empty()) {
        throw InputError("the '{' on line " + std::to_string(open.back()) + " is never closed");
    }
}

std::vector<const SyntaxTree::Entry*> statesIn(const SyntaxTree& tree, ElementId parent) {
    return entriesIn(tree, parent, DeclarationKind::State);
}

std::vector<const SyntaxTree::Entry*> actionsIn(const SyntaxTree& tree, ElementId state) {
    return entriesIn(tree, state, DeclarationKind::StateAction);
}

bool holdsRegions(const SyntaxTree& tree, ElementId state) {
    return state != 0 &&
           std::ranges::any_of(tree.entries(), [&](const auto& e) { return e.parent == state && e->isRegion; });
}

bool liesWithin(const SyntaxTree& tree, ElementId element, ElementId outer) {
    // A parent comes before what it holds, so one pass backwards meets them all.
    for (auto entry = tree.entries().rbegin(); entry != tree.entries().rend() && element != outer; ++entry) {
        element = entry->id == element ? entry->parent : element;
    }
    return element == outer;
}

std::vector<ElementId> outermostStates(const SyntaxTree& tree, const std::set<ElementId>& elements) {
    std::vector<ElementId> outermost;
    std::set<ElementId> covered;
    for (const auto& entry : tree.entries()) {
        const bool inside = covered.contains(entry.parent);
        if (entry->kind == DeclarationKind::State && (inside || elements.contains(entry.id))) {
            covered.insert(entry.id);
            if (!inside) {
                outermost.push_back(entry.id);
            }
        }
    }
    return outermost;
}

ElementId ownerOf(const SyntaxTree::Entry& entry) {
    const bool isPart = entry->kind == DeclarationKind::StateAction || entry->kind == DeclarationKind::BlockEnd;
    return isPart && entry.parent != 0 ? entry.parent : entry.id;
}

ElementId ownerOf(const SyntaxTree& tree, const Diagnostic& problem) {
    const SyntaxTree::Entry* entry = tree.entryAt(problem.span.begin);
    return entry != nullptr && entry->id == problem.element ? ownerOf(*entry) : problem.element;
}

} // namespace pathfront::inline edit
