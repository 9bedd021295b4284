#include "core/edit/declarations.h"
#include "core/edit/lines.h"
#include "core/engine/compile.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/syntax/lexer.h"

#include <algorithm>
#include <map>

namespace pathfront::inline edit {
namespace {

bool touches(Span span, std::uint32_t offset) {
    return !span.empty() && span.begin <= offset && offset <= span.end;
}

Span definitionAt(const SyntaxTree& tree, const CheckResult& checked, std::uint32_t offset) {
    for (const Reference& reference : checked.references) {
        if (touches(reference.use, offset)) {
            return reference.definition;
        }
    }
    if (const SyntaxTree::Entry* entry = tree.entryAt(offset); entry != nullptr && !entry->inLayout) {
        std::vector<Name> names = (*entry)->kind == DeclarationKind::Enum ? (*entry)->members : std::vector<Name>();
        names.push_back((*entry)->name);
        std::ranges::transform((*entry)->fields, std::back_inserter(names), &FieldSyntax::name);
        for (const Name& name : names) {
            if (touches(name.span.shifted(entry->offset), offset)) {
                return name.span.shifted(entry->offset);
            }
        }
    }
    throw InputError("there is no declared name here to rename");
}

std::string spellingFor(const SyntaxTree::Entry& owner, Span definition, std::string_view name) {
    using Kind = DeclarationKind;
    if (name.empty()) {
        throw InputError("a name cannot be empty");
    }
    const bool isOwnName = owner->name.span.shifted(owner.offset) == definition;
    if (isOwnName && owner->kind == Kind::Title) {
        return printString(name);
    }
    if (isOwnName && owner->kind >= Kind::Input) {
        return printName(name);
    }
    if (!isIdentifier(name)) {
        throw InputError("this kind of name has only letters, digits and _, and does not start with a digit");
    }
    return std::string(name);
}

/// Where each byte lies once some spans have all been replaced by one text.
class Shifts {
public:
    Shifts(const std::map<std::uint32_t, Span>& spans, std::uint32_t size) {
        std::uint32_t shift = 0;
        for (const auto& [begin, span] : spans) {
            after_[span.end] = shift += size - span.size();
        }
    }

    std::uint32_t moved(std::uint32_t offset) const { return offset + std::prev(after_.upper_bound(offset))->second; }

private:
    std::map<std::uint32_t, std::uint32_t> after_{{0, 0}};
};

void requireSameMeaning(const CheckResult& before, const CheckResult& after, const SyntaxTree& tree,
                        const Shifts& shifts, std::string_view name) {
    std::set<std::uint32_t> knownErrors;
    for (const Diagnostic& problem : before.problems) {
        knownErrors.insert(shifts.moved(problem.span.begin));
    }
    for (const Diagnostic& problem : after.problems) {
        if (problem.severity == Severity::Error && !knownErrors.contains(problem.span.begin) &&
            after.problems.size() > before.problems.size()) {
            throw InputError(problem.message);
        }
    }
    std::map<std::uint32_t, std::uint32_t> meanings;
    for (const Reference& reference : before.references) {
        meanings[shifts.moved(reference.use.begin)] = shifts.moved(reference.definition.begin);
    }
    for (const Reference& reference : after.references) {
        // A name that was unknown may gain a meaning, but a parameter may not start being stored.
        const auto old = meanings.find(reference.use.begin);
        const bool newlyStored = (*tree.entryAt(reference.use.begin))->kind == DeclarationKind::Input &&
                                 (*tree.entryAt(reference.definition.begin))->kind == DeclarationKind::Variable;
        if (old == meanings.end() ? newlyStored : old->second != reference.definition.begin) {
            throw InputError("'" + std::string(name) + "' already means something else on line " +
                             std::to_string(tree.positionOf(reference.use.begin).line));
        }
    }
}

} // namespace

void renameAt(Draft& draft, std::uint32_t offset, std::string_view name) {
    name = trimmed(name);
    const CheckResult before = check(draft.tree());
    const Span definition = definitionAt(draft.tree(), before, offset);
    const SyntaxTree::Entry& owner = *draft.tree().entryAt(definition.begin);
    const std::string spelling = spellingFor(owner, definition, name);
    if (owner->name.span.shifted(owner.offset) == definition) {
        if (owner->name.text == name) {
            return;
        }
        requireFreeName(draft.tree(), owner->kind, name);
    }
    std::map<std::uint32_t, Span> spans{{definition.begin, definition}};
    for (const Reference& reference : before.references) {
        if (reference.definition == definition) {
            spans[reference.use.begin] = reference.use;
        }
    }
    Draft::Batch edits;
    for (const auto& [begin, span] : spans) {
        edits.push_back({span, spelling});
    }
    draft.apply(std::move(edits));
    requireSameMeaning(before, check(draft.tree()), draft.tree(), Shifts(spans, spelling.size()), name);
}

void rename(Draft& draft, ElementId element, std::string_view name) {
    const SyntaxTree::Entry& entry = draft.entry(element);
    renameAt(draft, entry.offset + entry->name.span.begin, name);
}

} // namespace pathfront::inline edit
