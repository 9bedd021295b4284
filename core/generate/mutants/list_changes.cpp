#include "core/generate/mutants/list_changes.h"

#include "core/model/building.h"

#include <algorithm>

namespace pathfront::inline generate {
namespace {

/// The index of the item that is taken; null for a `push`. See Checker::popping() and Checker::removing().
Expr* indexIn(Statement& statement) {
    std::vector<Statement>& parts = statement.then;
    Expr& place = parts.front().operands[0];
    Expr& value = parts.front().operands[1];
    if (place.role == Expr::Role::Pushed || (parts.size() > 1 && parts[1].operands[0].role == Expr::Role::Inserted)) {
        return nullptr;
    }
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
        if (own != nullptr &&
            (own->kind != Expr::Kind::Literal || index.kind != own->kind || own->value != index.value)) {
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

} // namespace pathfront::inline generate
