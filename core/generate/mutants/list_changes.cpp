#include "core/generate/mutants/list_changes.h"

#include "core/model/building.h"
#include "core/model/check/list_functions.h"
#include "core/model/maps.h"
#include "core/model/print/expression_printer.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <numeric>

namespace pathfront::inline generate {
namespace {

/// The fields that lead to the first int of a value that is worked out from `now`.
std::optional<std::vector<int>> deadlineIn(const Model& model, const Expr& value) {
    for (int i = 0; value.kind == Expr::Kind::Aggregate && !value.type->isList() && i < std::ssize(value.type->fields);
         ++i) {
        if (std::optional<std::vector<int>> fields = deadlineIn(model, value.operands[i])) {
            fields->insert(fields->begin(), i);
            return fields;
        }
    }
    bool readsNow = false;
    forEachVariable(model, value, [&](int variable) { readsNow = readsNow || variable == model.now; });
    return readsNow && value.type->isNumber() && value.type->kind == Type::Kind::Int ? std::optional(std::vector<int>())
                                                                                     : std::nullopt;
}

/// The index of the item that is taken. See Checker::popping() and Checker::removing().
Expr* indexIn(Statement& statement) {
    std::vector<Statement>& parts = statement.then;
    Expr& place = parts.front().operands[0];
    Expr& value = parts.front().operands[1];

    if (parts.size() == 1) {
        return &value.operands[1].operands[1];
    }
    if (value.kind == Expr::Kind::ToReal) {
        return &value.operands[0].operands[1];
    }
    const bool takesTheLast = std::ranges::any_of(parts, [](const Statement& part) {
        return part.operands[0].role == Expr::Role::Popped && part.operands[1].kind == Expr::Kind::Literal;
    });
    // Without a receiver the last item is copied onto itself, and then it takes the place of the first.
    return !takesTheLast ? &value : place.role == Expr::Role::Popped ? &place.operands[1] : &value.operands[1];
}

} // namespace

std::vector<Change<std::optional<Statement>>> changesOfItemTaken(const Statement& statement) {
    std::vector<Change<std::optional<Statement>>> changes;
    const auto add = [&](const char* end, const Expr& index) {
        Statement other = statement;
        Expr* own = indexIn(other);
        if (own->kind != Expr::Kind::Literal || index.kind != own->kind || own->value != index.value) {
            *own = index;
            changes.push_back({MutantKind::Item, std::string("takes the ") + end + " item in " + statement.spelling,
                               statement.span, std::move(other)});
        }
    };
    add("first", formulas::intLiteral(0));
    // Where the last is taken anyway, the list is not written as a whole.
    const auto whole = std::ranges::find_if(statement.then, [](const Statement& part) {
        return part.operands[0].type->isList() &&
               (part.operands[1].kind == Expr::Kind::Call || part.operands[1].kind == Expr::Kind::Conditional) &&
               part.operands[0].role != Expr::Role::Pushed;
    });
    if (whole != statement.then.end()) {
        add("last", formulas::binary(Operator::Subtract, formulas::fieldOf(whole->operands[0], kListLength),
                                     formulas::intLiteral(1)));
    }
    return changes;
}

// See Checker::storing().
bool isInsertion(const Statement& statement) {
    return statement.then.size() > 1 && statement.then[1].operands[0].role == Expr::Role::Inserted;
}

Expr& valueInserted(Statement& insertion) {
    return insertion.then[1].operands[1].operands[kEntryValue];
}

std::vector<Change<std::optional<Statement>>> changesOfInsertion(const Model& model, const Statement& insertion) {
    const Expr& slot = insertion.then[0].operands[1];
    const Expr isNew = formulas::binary(Operator::Equal, slot, insertion.then[2].operands[0]);
    std::vector<Change<std::optional<Statement>>> changes;
    const auto add = [&](const char* words) -> Statement& {
        changes.push_back({MutantKind::Item, words + (" in " + insertion.spelling), insertion.span, insertion});
        return changes.back().part.value();
    };

    // A new token is never a key already.
    if (!slot.operands[0].type->isToken() || slot.operands[0].root().kind == Expr::Kind::Parameter) {
        add("keeps the old value").operands[0] = isNew;
        add("adds no key").operands[0] = formulas::hasTruthValue(false, isNew);
    }
    add("replaces the first entry").then[0].operands[1] = formulas::intLiteral(0);

    // As if the system had one variable or one timer, where it needs one for each key.
    const auto share = [&](const char* words, const std::vector<int>& fields, bool whileRunning) {
        const Expr& map = slot.operands[1];
        const auto partOf = [&](const Expr& entry) {
            return std::accumulate(fields.begin(), fields.end(), formulas::fieldOf(entry, kEntryValue),
                                   formulas::fieldOf);
        };
        std::vector<Statement>& parts = add(words).then;
        for (int other = 0; other < slotCount(*map.type); ++other) {
            const Expr part = partOf(slotOf(map, other));
            Expr isShared = isFilled(map, other);
            if (whileRunning) {
                isShared = formulas::binary(
                    Operator::And, isShared,
                    formulas::binary(Operator::Greater, part, formulas::variable(model, model.now.value())));
            }
            parts.insert(
                parts.end() - 1,
                formulas::onlyIf(isShared, {formulas::assigning(part, partOf(insertion.then[1].operands[0]))}));
        }
    };
    share("gives every key the value", {}, false);
    if (const auto deadline = deadlineIn(model, insertion.then[1].operands[1].operands[kEntryValue])) {
        share("moves every running deadline", *deadline, true);
    }
    return changes;
}

std::vector<Change<Expr>> changesOfCollectionUse(const Model& model, const std::vector<Field>& parameters,
                                                 const Expr& node) {
    std::vector<Change<Expr>> changes;
    const auto add = [&](const char* words) -> Expr& {
        changes.push_back({MutantKind::Item, words + printExpression(model, node, parameters), node.span, node});
        return changes.back().part;
    };
    if (isLookup(node) && slotCount(*mapOf(node).type) > 1) {
        add("takes the first entry for ").operands[0].operands[1] = formulas::intLiteral(0);
        add("takes the last entry for ").operands[0].operands[1] =
            formulas::binary(Operator::Subtract, formulas::fieldOf(mapOf(node), kListLength), formulas::intLiteral(1));
    }
    if (node.kind != Expr::Kind::Call || !model.functions[node.index].hidden || node.operands.empty()) {
        return changes;
    }
    const std::string& name = model.functions[node.index].name;
    const std::size_t which = name == ListFunctions::kSlice ? 0 : node.operands.size() - 1;
    const Expr& all = node.operands[which];
    const bool seeksKey = name == ListFunctions::kContains && all.type->isMap;
    const bool goesThrough = name == "keys" || name == "values" || name == ListFunctions::kIndexOf ||
                             name == ListFunctions::kSlice || name == "any" || name == "all" || name == "count";
    if (!all.type->isList() || slotCount(*all.type) < 2 || !(seeksKey || goesThrough)) {
        return changes;
    }
    const Expr length = formulas::fieldOf(all, kListLength);
    add("sees only the first item in ").operands[which] =
        formulas::compound(Expr::Kind::Aggregate, all.type,
                           {formulas::fieldOf(all, kListItems),
                            formulas::compound(Expr::Kind::Min, length.type, {length, formulas::intLiteral(1)})});
    if (seeksKey) {
        add("takes any key for ") = formulas::binary(Operator::Greater, length, formulas::intLiteral(0));
    }
    return changes;
}

std::vector<Change<Expr>> changesOfKeyedPlace(const Model& model, const std::vector<Field>& parameters,
                                              const Expr& place) {
    if (isLookup(place) || &place.root() == &place) {
        return changesOfCollectionUse(model, parameters, place);
    }
    std::vector<Change<Expr>> changes = changesOfKeyedPlace(model, parameters, place.operands[0]);
    for (Change<Expr>& change : changes) {
        Expr whole = place;
        whole.operands[0] = std::move(change.part);
        change.part = std::move(whole);
    }
    return changes;
}

} // namespace pathfront::inline generate
