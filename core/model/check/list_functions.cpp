#include "core/model/check/list_functions.h"

#include "core/model/building.h"

namespace pathfront::inline model {
namespace {

int slotCount(const Expr& collection) {
    return (collection.type->isList() ? collection.type->items() : *collection.type).length;
}

Expr slotOf(const Expr& collection, int slot) {
    return formulas::elementOf(collection.type->isList() ? formulas::fieldOf(collection, kListItems) : collection,
                               formulas::intLiteral(slot));
}

Expr isFilled(const Expr& list, int slot) {
    return formulas::binary(Operator::Greater, formulas::fieldOf(list, kListLength), formulas::intLiteral(slot));
}

Expr chosen(Expr condition, Expr then, Expr otherwise) {
    const TypeRef type = then.type;
    return formulas::compound(Expr::Kind::Conditional, type,
                              {std::move(condition), std::move(then), std::move(otherwise)});
}

} // namespace

template <typename MakeBody>
Expr ListFunctions::call(std::string_view name, std::vector<Expr> arguments, MakeBody makeBody) {
    const TypeRef first = arguments[0].type;
    const TypeRef second = arguments[1].type;
    const std::string key = std::string(name) + ' ' + first->name + ' ' + second->name;
    if (!made_.contains(key)) {
        Function function{{.name = std::string(name), .hidden = true},
                          {{"a", first, {}, 0}, {"b", second, {}, first->cells}},
                          makeBody(Expr{.kind = Expr::Kind::Parameter, .type = first},
                                   Expr{.kind = Expr::Kind::Parameter, .type = second, .index = 1})};
        made_[key] = static_cast<int>(model_.functions.size());
        model_.functions.push_back(std::move(function));
    }
    const int index = made_[key];
    Expr expr = formulas::compound(Expr::Kind::Call, model_.functions[index].body.type, std::move(arguments));
    expr.index = index;
    return expr;
}

Expr ListFunctions::contains(Expr item, Expr collection) {
    return call(kContains, {std::move(item), std::move(collection)}, [&](const Expr& wanted, const Expr& all) {
        std::vector<Expr> places;
        for (int slot = 0; slot < slotCount(all); ++slot) {
            const Expr here = equal(slotOf(all, slot), wanted);
            places.push_back(all.type->isList() ? formulas::binary(Operator::And, isFilled(all, slot), here) : here);
        }
        return formulas::anyOf(places);
    });
}

Expr ListFunctions::equal(Expr left, Expr right) {
    if (!holdsList(*left.type)) {
        return formulas::binary(Operator::Equal, std::move(left), std::move(right));
    }
    return call(kEqual, {std::move(left), std::move(right)}, [&](const Expr& a, const Expr& b) {
        const bool list = a.type->isList();
        std::vector<Expr> parts;
        for (int field = list ? kListLength : 0; field < std::ssize(a.type->fields); ++field) {
            parts.push_back(equal(formulas::fieldOf(a, field), formulas::fieldOf(b, field)));
        }
        for (int slot = 0; slot < slotCount(a); ++slot) {
            const Expr same = equal(slotOf(a, slot), slotOf(b, slot));
            parts.push_back(
                list ? formulas::binary(Operator::Or, formulas::hasTruthValue(false, isFilled(a, slot)), same) : same);
        }
        return formulas::allOf(parts);
    });
}

Expr ListFunctions::item(const Expr& list, Expr index, Expr::Role role) {
    Expr bounded = call("index below", {std::move(index), formulas::fieldOf(list, kListLength)},
                        [](const Expr& at, const Expr& length) {
                            return chosen(formulas::binary(Operator::Less, at, length), at, formulas::intLiteral(-1));
                        });
    Expr element = formulas::elementOf(formulas::fieldOf(list, kListItems), std::move(bounded));
    element.role = role;
    return element;
}

Expr ListFunctions::position(Expr item, Expr list) {
    return call("position", {std::move(item), std::move(list)}, [&](const Expr& wanted, const Expr& all) {
        const Expr last = formulas::intLiteral(slotCount(all) - 1);
        std::vector<Expr> places{last};
        for (int slot = 0; slot < slotCount(all); ++slot) {
            places.push_back(chosen(equal(slotOf(all, slot), wanted), formulas::intLiteral(slot), last));
        }
        return formulas::compound(Expr::Kind::Min, last.type, std::move(places));
    });
}

Expr ListFunctions::without(Expr list, Expr index) {
    return call("without", {std::move(list), std::move(index)}, [](const Expr& all, const Expr& at) {
        const TypeRef& items = all.type->fields[kListItems].type;
        std::vector<Expr> slots;
        for (int slot = 0; slot + 1 < items->length; ++slot) {
            slots.push_back(chosen(formulas::binary(Operator::Greater, at, formulas::intLiteral(slot)),
                                   slotOf(all, slot), slotOf(all, slot + 1)));
        }
        slots.push_back({.type = items->element, .value = defaultValue(*items->element)});
        return formulas::compound(
            Expr::Kind::Aggregate, all.type,
            {formulas::compound(Expr::Kind::Aggregate, items, std::move(slots)),
             formulas::binary(Operator::Subtract, formulas::fieldOf(all, kListLength), formulas::intLiteral(1))});
    });
}

} // namespace pathfront::inline model
