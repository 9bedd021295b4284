#include "core/edit/clipboard.h"

#include "core/edit/ends.h"
#include "core/edit/layout_edits.h"
#include "core/edit/lines.h"
#include "core/engine/compile.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"

#include <algorithm>
#include <ranges>

namespace pathfront::inline edit {
namespace {

bool isDrawn(DeclarationKind kind) {
    return kind == DeclarationKind::State || kind == DeclarationKind::Transition;
}

std::string lineOf(const Declaration& declaration) {
    return std::string(trimmed(std::string_view(declaration.text).substr(declaration.code.begin))) + "\n";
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
           (!ends.target || among(*ends.target));
}

class Paster {
public:
    Paster(Draft& draft, std::string_view text) : draft_(draft), before_(draft.shared()), pasted_(std::string(text)) {}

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
        for (const auto& entry : pasted_.entries()) {
            gather(*entry.declaration);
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
            lines_[DeclarationKind::State] += "state " + printName(found->second) + "\n";
        }
        return printName(found->second);
    }

    void gather(const Declaration& declaration) {
        const DeclarationKind kind = declaration.kind;
        if (kind >= DeclarationKind::Constant && kind <= DeclarationKind::Invariant &&
            findDeclared(*before_, kind, declaration.name.text) == nullptr) {
            lines_[kind] += lineOf(declaration);
        }
        if (!isDrawn(kind)) {
            return;
        }
        Declaration copy = declaration;
        const auto replace = [&](Span span, const std::string& text) {
            copy.text.replace(span.begin, span.size(), text);
        };
        if (kind == DeclarationKind::Transition) {
            if (!declaration.stays) {
                replace(declaration.target.span, stateName(declaration.target.text));
            }
            for (const Name& source : std::views::reverse(declaration.moreSources)) {
                replace(source.span, stateName(source.text));
            }
            if (!declaration.anySource) {
                replace(declaration.source.span, stateName(declaration.source.text));
            }
        } else if (!declaration.initial.empty() &&
                   std::ranges::any_of(before_->entries(), [](const auto& e) { return !e->initial.empty(); })) {
            replace({declaration.initial.begin - (copy.text[declaration.initial.begin - 1] == ' ' ? 1U : 0U),
                     declaration.initial.end},
                    "");
        }
        replace(declaration.name.span, printName(names_.at({kind, declaration.name.text})));
        lines_[kind] += lineOf(copy);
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
    FreshNames states_{*before_, DeclarationKind::State};
    FreshNames transitions_{*before_, DeclarationKind::Transition};
    std::map<Key, std::string> names_; ///< from pasted names to those that they get here
    std::map<Key, ElementId> ids_;
    std::map<DeclarationKind, std::string> lines_;
};

} // namespace

std::string copyOf(const SyntaxTree& tree, const std::set<ElementId>& elements) {
    std::set<ElementId> chosen = elements;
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
        } else if (entry->kind == DeclarationKind::Invariant && allStates) {
            chosen.insert(entry.id);
        }
    }
    addWhatTheyNeed(tree, chosen);
    std::string text;
    std::string layout;
    for (const auto& entry : tree.entries()) {
        if (chosen.contains(entry.id)) {
            text += lineOf(*entry.declaration);
        } else if (entry.inLayout &&
                   (entry->kind == DeclarationKind::Place ? states : routed).contains(entry->name.text)) {
            layout += lineOf(*entry.declaration);
        }
    }
    return layout.empty() ? text : text + "\nlayout\n" + layout;
}

std::vector<ElementId> paste(Draft& draft, std::string_view text, Point centre) {
    return Paster(draft, text).paste(centre);
}

} // namespace pathfront::inline edit
