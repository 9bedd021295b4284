#include "core/edit/clipboard.h"

#include "core/edit/block_lines.h"
#include "core/edit/blocks.h"
#include "core/edit/ends.h"
#include "core/edit/layout_edits.h"
#include "core/edit/lines.h"
#include "core/edit/marks.h"
#include "core/edit/nesting.h"
#include "core/engine/compile.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/syntax/lexer.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace pathfront::inline edit {
namespace {

bool isDrawn(DeclarationKind kind) {
    return kind == DeclarationKind::State || kind == DeclarationKind::Transition;
}

std::string lineOf(const Declaration& declaration) {
    return std::string(trimmed(std::string_view(declaration.text).substr(declaration.code.begin))) + "\n";
}

/// Indents the entries of a text by the number of blocks, among those given to it, that they stand in.
class Reindenter {
public:
    Reindenter(const SyntaxTree& tree, std::string indent) : tree_(tree), indent_(std::move(indent)) {}

    bool isInBlock(const SyntaxTree::Entry& entry) const { return margins_.contains(entry.parent); }

    /// `declaration` is the entry's own, or a changed copy.
    std::string linesOf(const SyntaxTree::Entry& entry, const Declaration& declaration) {
        std::string margin;
        if (isInBlock(entry)) {
            margin = margins_[entry.parent] + (entry->kind == DeclarationKind::BlockEnd ? "" : indent_);
        }
        if (!entry->opening.empty()) {
            margins_[entry.id] = margin;
        }
        if (entry->kind == DeclarationKind::Blank) {
            const std::string_view above = std::string_view(entry->text).substr(0, entry->text.find("//"));
            return withMargin(entry->text, above.substr(above.find_last_of("\r\n") + 1), margin);
        }
        return withMargin(lineOf(declaration), marginOf(tree_, entry), margin);
    }

private:
    const SyntaxTree& tree_;
    std::string indent_;
    std::map<ElementId, std::string> margins_;
};

/// Adds what the states hold, but for the transitions that stand in their blocks.
void addTheirBlocks(const SyntaxTree& tree, std::set<ElementId>& chosen) {
    for (const auto& entry : tree.entries()) {
        const bool isPart = entry->kind == DeclarationKind::Blank ||
                            (entry->kind >= DeclarationKind::State && entry->kind <= DeclarationKind::BlockEnd);
        if (isPart && entry.parent != 0 && chosen.contains(entry.parent)) {
            chosen.insert(entry.id);
        }
    }
}

void addWhatTheyNeed(const SyntaxTree& tree, std::set<ElementId>& chosen) {
    std::multimap<ElementId, ElementId> needs;
    for (const Reference& reference : check(tree).references) {
        if (const auto* definition = tree.entryAt(reference.definition.begin); !isDrawn((*definition)->kind)) {
            needs.emplace(tree.entryAt(reference.use.begin)->id, definition->id);
        }
    }
    for (std::vector pending(chosen.begin(), chosen.end()); !pending.empty();) {
        const auto [first, last] = needs.equal_range(pending.back());
        pending.pop_back();
        for (auto need = first; need != last; ++need) {
            if (chosen.insert(need->second).second) {
                pending.push_back(need->second);
            }
        }
    }
}

bool liesAmong(const Declaration& transition, const std::set<std::string_view>& states, bool allStates) {
    const TransitionEnds ends = endsOf(transition);
    const auto among = [&](const std::string& name) { return states.contains(name); };
    return (allStates || !transition.anySource) && std::ranges::all_of(ends.sources, among) &&
           std::ranges::all_of(ends.targets, among, &TransitionEnds::Target::state);
}

ElementId receiverOf(const SyntaxTree& tree, const SyntaxTree& pasted, ElementId parent) {
    const auto outermost = statesIn(pasted, 0);
    const SyntaxTree::Entry* entry = tree.find(parent);
    const ElementId owner = entry != nullptr && (*entry)->isRegion ? entry->parent : parent;
    const bool areRegions = std::ranges::all_of(outermost, [](const auto* e) { return (*e)->isRegion; });
    return areRegions && holdsRegions(tree, owner) ? owner : holderOfStates(tree, parent);
}

class Paster {
public:
    Paster(Draft& draft, std::string_view text, ElementId parent)
        : draft_(draft), before_(draft.shared()), pasted_(std::string(text)),
          parent_(receiverOf(*before_, pasted_, parent)),
          hasInitial_(
              std::ranges::any_of(statesIn(*before_, parent_), [](const auto* e) { return !(*e)->initial.empty(); })) {}

    std::vector<ElementId> paste(Point centre) {
        for (const auto& entry : pasted_.entries()) {
            if (entry->broken && !entry.inLayout) {
                throw InputError("what was pasted is not a model: line " + std::to_string(entry.line) + ": " +
                                 entry->problems.front().message);
            }
            if (isDrawn(entry->kind)) {
                const bool state = entry->kind == DeclarationKind::State;
                names_[{entry->kind, entry->name.text}] = (state ? states_ : transitions_).take(entry->name.text);
            }
        }
        requireClosedBlocks(pasted_);
        for (const auto& entry : pasted_.entries()) {
            gather(entry);
        }
        if (const auto states = lines_.extract(DeclarationKind::State)) {
            insertStates(draft_, parent_, states.mapped());
        }
        if (parent_ != 0) {
            ensureInitial(draft_, parent_);
        }
        if (!lacking_.empty()) {
            insertStates(draft_, 0, lacking_);
        }
        for (const auto& [kind, lines] : lines_) {
            insertDeclarations(draft_, kind, lines);
        }
        std::set<ElementId> old;
        std::ranges::transform(before_->entries(), std::inserter(old, old.end()), &SyntaxTree::Entry::id);
        std::vector<ElementId> added;
        for (const auto& entry : draft_.tree().entries()) {
            if (isDrawn(entry->kind) && !old.contains(entry.id)) {
                added.push_back(ids_[{entry->kind, entry->name.text}] = entry.id);
            }
        }
        storeLayout(draft_, layoutAround(centre));
        return added;
    }

private:
    using Key = std::pair<DeclarationKind, std::string>;

    std::string stateName(const std::string& name) {
        const auto [found, fresh] = names_.try_emplace({DeclarationKind::State, name}, name);
        if (fresh && findDeclared(*before_, DeclarationKind::State, name) == nullptr) {
            found->second = states_.take(name);
            lacking_ += "state " + printName(found->second) + "\n";
        }
        return printName(found->second);
    }

    void gather(const SyntaxTree::Entry& entry) {
        const DeclarationKind kind = entry->kind;
        if (kind >= DeclarationKind::Constant && kind <= DeclarationKind::Goal) {
            if (findDeclared(*before_, kind, entry->name.text) == nullptr) {
                lines_[kind] += lineOf(adapted(entry));
            }
        } else if (reindenter_.isInBlock(entry) || isDrawn(kind)) {
            lines_[reindenter_.isInBlock(entry) ? DeclarationKind::State : kind] +=
                reindenter_.linesOf(entry, adapted(entry));
        }
    }

    /// Only its text is changed, from the end to the start.
    Declaration adapted(const SyntaxTree::Entry& entry) {
        Declaration copy = *entry.declaration;
        const auto replace = [&](Span span, const std::string& text) {
            copy.text.replace(span.begin, span.size(), text);
        };
        const std::vector<Name> states = statesNamedIn(copy);
        for (const Name& state : std::views::reverse(states)) {
            if (!activeIsFunction_ || state.span.end <= copy.ends.end) {
                replace(state.span, stateName(state.text));
            }
        }
        for (const Name& part : std::views::reverse(copy.members)) {
            auto pasted = names_.find({DeclarationKind::Transition, part.text});
            pasted = pasted != names_.end() ? pasted : names_.find({DeclarationKind::State, part.text});
            if (copy.kind == DeclarationKind::Goal && pasted != names_.end()) {
                replace(part.span, printName(pasted->second));
            }
        }
        if (entry.parent == 0 && !copy.initial.empty() && std::exchange(hasInitial_, true)) {
            replace({copy.initial.begin - (copy.text[copy.initial.begin - 1] == ' ' ? 1U : 0U), copy.initial.end}, "");
        }
        if (isDrawn(copy.kind)) {
            replace(copy.name.span, printName(names_.at({copy.kind, copy.name.text})));
        }
        if (entry.parent == 0 && copy.isRegion && !holdsRegions(*before_, parent_)) {
            replace(tokenAt(copy.text, copy.code.begin).span, "state");
        }
        return copy;
    }

    LayoutChange layoutAround(Point centre) {
        LayoutChange change;
        Point sum;
        for (const auto& entry : pasted_.entries()) {
            const bool place = entry->kind == DeclarationKind::Place;
            const DeclarationKind kind = place ? DeclarationKind::State : DeclarationKind::Transition;
            const auto name = names_.find({kind, entry->name.text});
            if (!entry.inLayout || entry->broken || name == names_.end() || !ids_.contains({kind, name->second})) {
                continue;
            }
            if (!place) {
                change.routes[ids_[{kind, name->second}]] = {entry->points, entry->labelAt};
            } else if (change.places.emplace(ids_[{kind, name->second}], entry->points.front()).second) {
                change.collapsed[ids_[{kind, name->second}]] = entry->collapsed;
                sum = {sum.x + entry->points.front().x, sum.y + entry->points.front().y};
            }
        }
        if (change.places.empty()) {
            return {};
        }
        const auto count = static_cast<double>(change.places.size());
        const auto shift = [&](Point& p) { p = {p.x + centre.x - sum.x / count, p.y + centre.y - sum.y / count}; };
        for (auto& [id, place] : change.places) {
            shift(place);
        }
        for (auto& [id, route] : change.routes) {
            std::ranges::for_each(route.via, shift);
            if (route.label) {
                shift(*route.label);
            }
        }
        return change;
    }

    Draft& draft_;
    std::shared_ptr<const SyntaxTree> before_;
    SyntaxTree pasted_;
    ElementId parent_;
    bool hasInitial_; ///< of the level that the outermost states join
    bool activeIsFunction_ = findDeclared(pasted_, DeclarationKind::Function, "active") != nullptr;
    Reindenter reindenter_{pasted_, indentOf(*before_)};
    FreshNames states_{*before_, DeclarationKind::State};
    FreshNames transitions_{*before_, DeclarationKind::Transition};
    std::map<Key, std::string> names_; ///< from pasted names to those that they get here
    std::map<Key, ElementId> ids_;
    std::map<DeclarationKind, std::string> lines_;
    std::string lacking_; ///< declares the states that are named, but neither pasted nor here
};

} // namespace

std::string copyOf(const SyntaxTree& tree, const std::set<ElementId>& elements) {
    std::set<ElementId> chosen = elements;
    if (!outermostStates(tree, elements).empty()) {
        requireClosedBlocks(tree);
    }
    addTheirBlocks(tree, chosen);
    std::set<std::string_view> states;
    std::set<std::string_view> routed;
    for (const auto& entry : tree.entries()) {
        if (entry->kind == DeclarationKind::State && chosen.contains(entry.id)) {
            states.insert(entry->name.text);
        }
    }
    const bool allStates = !states.empty() && std::ranges::all_of(tree.entries(), [&](const auto& entry) {
        return entry->kind != DeclarationKind::State || chosen.contains(entry.id);
    });
    for (const auto& entry : tree.entries()) {
        if (entry->kind == DeclarationKind::Transition && liesAmong(*entry.declaration, states, allStates)) {
            chosen.insert(entry.id);
            routed.insert(entry->name.text);
        } else if ((entry->kind == DeclarationKind::Invariant || entry->kind == DeclarationKind::Goal) && allStates) {
            chosen.insert(entry.id);
        }
    }
    addWhatTheyNeed(tree, chosen);
    std::string text;
    std::string layout;
    Reindenter reindenter(tree, indentOf(tree));
    for (const auto& entry : tree.entries()) {
        if (chosen.contains(entry.id)) {
            text += reindenter.linesOf(entry, *entry.declaration);
        } else if (entry.inLayout &&
                   (entry->kind == DeclarationKind::Place ? states : routed).contains(entry->name.text)) {
            layout += lineOf(*entry.declaration);
        }
    }
    return layout.empty() ? text : text + "\nlayout\n" + layout;
}

std::vector<ElementId> paste(Draft& draft, std::string_view text, Point centre, ElementId parent) {
    return Paster(draft, text, parent).paste(centre);
}

} // namespace pathfront::inline edit
