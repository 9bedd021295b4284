#include "core/model/check/list_functions.h"

#include "core/model/building.h"
#include "core/model/maps.h"

#include <fmt/format.h>

namespace pathfront::inline model {

namespace {

using Arguments = std::vector<Expr>;

Expr chosen(Expr condition, Expr then, Expr otherwise) {
    const TypeRef type = then.type;
    return formulas::compound(Expr::Kind::Conditional, type,
                              {std::move(condition), std::move(then), std::move(otherwise)});
}

Expr lengthOf(const Expr& collection) {
    return collection.type->isList() ? formulas::fieldOf(collection, kListLength)
                                     : formulas::intLiteral(collection.type->length);
}

Expr itemsOf(const Expr& collection) {
    return collection.type->isList() ? formulas::fieldOf(collection, kListItems) : collection;
}

Expr blank(const TypeRef& type) {
    return {.type = type, .value = defaultValue(*type)};
}

Expr listFrom(const TypeRef& type, std::vector<Expr> slots, Expr length) {
    const TypeRef& items = type->fields[kListItems].type;
    slots.resize(items->length, blank(items->element));
    return formulas::compound(Expr::Kind::Aggregate, type,
                              {formulas::compound(Expr::Kind::Aggregate, items, std::move(slots)), std::move(length)});
}

Expr extreme(Expr::Kind kind, Expr a, Expr b) {
    const TypeRef type = a.type;
    return formulas::compound(kind, type, {std::move(a), std::move(b)});
}

/// The length itself, but a fault at `span` if the list has no room for so many.
Expr lengthWithin(const Type& list, const Expr& length, Span span) {
    const Expr fits = formulas::binary(Operator::LessEqual, length, formulas::intLiteral(slotCount(list)));
    Expr checked = formulas::elementOf(formulas::compound(Expr::Kind::Aggregate, arrayType(length.type, 1), {length}),
                                       chosen(fits, formulas::intLiteral(0), formulas::intLiteral(1)));
    checked.role = Expr::Role::Pushed;
    checked.span = span;
    return extreme(Expr::Kind::Min, std::move(checked), formulas::intLiteral(slotCount(list)));
}

} // namespace

int slotCount(const Type& collection) {
    return (collection.isList() ? collection.items() : collection).length;
}

const TypeRef& itemType(const Type& collection) {
    return (collection.isList() ? collection.items() : collection).element;
}

Expr slotOf(const Expr& collection, int slot) {
    return formulas::elementOf(itemsOf(collection), formulas::intLiteral(slot));
}

Expr isFilled(const Expr& collection, int slot) {
    return collection.type->isList()
               ? formulas::binary(Operator::Greater, lengthOf(collection), formulas::intLiteral(slot))
               : formulas::truth(true);
}

// `key` tells apart functions whose names and parameters are alike.
template <typename MakeBody>
Expr ListFunctions::call(std::string_view name, std::vector<Expr> arguments, MakeBody makeBody, std::string key) {
    key += name;
    for (const Expr& argument : arguments) {
        key += ' ' + argument.type->name;
    }
    if (!made_.contains(key)) {
        Function function{{.name = std::string(name), .hidden = true}};
        Arguments parameters;
        int cells = 0;
        for (int i = 0; i < std::ssize(arguments); ++i) {
            const TypeRef& type = arguments[i].type;
            function.parameters.push_back({std::string(1, static_cast<char>('a' + i)), type, {}, cells});
            parameters.push_back({.kind = Expr::Kind::Parameter, .type = type, .index = i});
            cells += type->cells;
        }
        function.body = makeBody(parameters);
        made_[key] = static_cast<int>(model_.functions.size());
        model_.functions.push_back(std::move(function));
    }
    const int index = made_[key];
    Expr expr = formulas::compound(Expr::Kind::Call, model_.functions[index].body.type, std::move(arguments));
    expr.index = index;
    return expr;
}

Expr ListFunctions::matches(const Expr& wanted, const Expr& collection, int slot) {
    const Expr item = slotOf(collection, slot);
    return equal(collection.type->isMap && !isEntry(*wanted.type) ? formulas::fieldOf(item, kEntryKey) : item, wanted);
}

Expr ListFunctions::contains(Expr item, Expr collection) {
    return call(kContains, {std::move(item), std::move(collection)}, [&](const Arguments& given) {
        const Expr& all = given[1];
        std::vector<Expr> places;
        for (int slot = 0; slot < slotCount(*all.type); ++slot) {
            const Expr here = matches(given[0], all, slot);
            places.push_back(all.type->isList() ? formulas::binary(Operator::And, isFilled(all, slot), here) : here);
        }
        return formulas::anyOf(places);
    });
}

Expr ListFunctions::equal(Expr left, Expr right) {
    if (!holdsList(*left.type)) {
        return formulas::binary(Operator::Equal, std::move(left), std::move(right));
    }
    return call(kEqual, {std::move(left), std::move(right)}, [&](const Arguments& given) {
        const Expr& a = given[0];
        const Expr& b = given[1];
        const bool list = a.type->isList();
        std::vector<Expr> parts;
        for (int field = list ? kListLength : 0; field < std::ssize(a.type->fields); ++field) {
            parts.push_back(equal(formulas::fieldOf(a, field), formulas::fieldOf(b, field)));
        }
        for (int slot = 0; slot < slotCount(*a.type); ++slot) {
            const Expr same = a.type->isMap ? contains(slotOf(a, slot), b) : equal(slotOf(a, slot), slotOf(b, slot));
            parts.push_back(
                list ? formulas::binary(Operator::Or, formulas::hasTruthValue(false, isFilled(a, slot)), same) : same);
        }
        return formulas::allOf(parts);
    });
}

Expr ListFunctions::item(const Expr& list, Expr index, Expr::Role role) {
    Expr bounded = call("index below", {std::move(index), lengthOf(list)}, [](const Arguments& given) {
        return chosen(formulas::binary(Operator::Less, given[0], given[1]), given[0], formulas::intLiteral(-1));
    });
    Expr element = formulas::elementOf(itemsOf(list), std::move(bounded));
    element.role = role;
    return element;
}

Expr ListFunctions::position(Expr item, Expr list) {
    return call("position", {std::move(item), std::move(list)}, [&](const Arguments& given) {
        const int last = slotCount(*given[1].type) - 1;
        return firstMatch(given[0], given[1], 0, last, formulas::intLiteral(last));
    });
}

// A chain stops at the match, and halving keeps a long one from nesting too deep.
Expr ListFunctions::firstMatch(const Expr& wanted, const Expr& collection, int begin, int end, const Expr& otherwise) {
    constexpr int kLongestChain = 32;
    const auto isAt = [&](int slot) {
        const Expr here = matches(wanted, collection, slot);
        return collection.type->isList() ? formulas::binary(Operator::And, here, isFilled(collection, slot)) : here;
    };
    if (end - begin > kLongestChain) {
        const int middle = (begin + end) / 2;
        std::vector<Expr> early;
        for (int slot = begin; slot < middle; ++slot) {
            early.push_back(isAt(slot));
        }
        return chosen(formulas::anyOf(early), firstMatch(wanted, collection, begin, middle, otherwise),
                      firstMatch(wanted, collection, middle, end, otherwise));
    }
    Expr found = otherwise;
    for (int slot = end; slot-- > begin;) {
        found = chosen(isAt(slot), formulas::intLiteral(slot), std::move(found));
    }
    return found;
}

Expr ListFunctions::indexOf(Expr item, Expr collection) {
    return call(kIndexOf, {std::move(item), std::move(collection)}, [&](const Arguments& given) {
        return firstMatch(given[0], given[1], 0, slotCount(*given[1].type), formulas::intLiteral(-1));
    });
}

Expr ListFunctions::without(Expr list, Expr index) {
    return call("without", {std::move(list), std::move(index)}, [](const Arguments& given) {
        const Expr& all = given[0];
        std::vector<Expr> slots;
        for (int slot = 0; slot + 1 < slotCount(*all.type); ++slot) {
            slots.push_back(chosen(formulas::binary(Operator::Greater, given[1], formulas::intLiteral(slot)),
                                   slotOf(all, slot), slotOf(all, slot + 1)));
        }
        return listFrom(all.type, std::move(slots),
                        formulas::binary(Operator::Subtract, lengthOf(all), formulas::intLiteral(1)));
    });
}

Expr ListFunctions::slice(Expr collection, Expr from, Expr to, const TypeRef& type, Span span) {
    const bool mayOverflow = slotCount(*type) < slotCount(*collection.type);
    const std::string key = mayOverflow ? fmt::format("{} {}", type->name, span.begin) : type->name;
    const auto between = [&](const Arguments& given) {
        const Expr& all = given[0];
        const Expr length =
            extreme(Expr::Kind::Max, formulas::binary(Operator::Subtract, given[2], given[1]), formulas::intLiteral(0));
        const Expr last = formulas::intLiteral(slotCount(*all.type) - 1);
        std::vector<Expr> slots;
        for (int slot = 0; slot < std::min(slotCount(*type), slotCount(*all.type)); ++slot) {
            const Expr at = formulas::binary(Operator::Add, given[1], formulas::intLiteral(slot));
            // The index is within the array anyway, but only with the bound do value ranges see that.
            slots.push_back(chosen(formulas::binary(Operator::Less, at, given[2]),
                                   formulas::elementOf(itemsOf(all), extreme(Expr::Kind::Min, at, last)),
                                   blank(itemType(*type))));
        }
        return listFrom(type, std::move(slots), mayOverflow ? lengthWithin(*type, length, span) : length);
    };
    const auto clamped = [&](const Arguments& given) {
        const auto within = [&](const Expr& index) {
            return extreme(Expr::Kind::Min, extreme(Expr::Kind::Max, index, formulas::intLiteral(0)),
                           lengthOf(given[0]));
        };
        return call("between", {given[0], within(given[1]), within(given[2])}, between, key);
    };
    return call(kSlice, {std::move(collection), std::move(from), std::move(to)}, clamped, key);
}

Expr ListFunctions::resized(Expr list, const TypeRef& type, Span span) {
    const bool mayOverflow = slotCount(*type) < slotCount(*list.type);
    const auto copy = [&](const Arguments& given) {
        const Expr& all = given[0];
        std::vector<Expr> slots;
        for (int slot = 0; slot < std::min(slotCount(*type), slotCount(*all.type)); ++slot) {
            slots.push_back(slotOf(all, slot));
        }
        return listFrom(type, std::move(slots), mayOverflow ? lengthWithin(*type, lengthOf(all), span) : lengthOf(all));
    };
    return call(kResized, {std::move(list)}, copy,
                mayOverflow ? fmt::format("{} {}", type->name, span.begin) : type->name);
}

Expr ListFunctions::lookup(const Expr& map, Expr key, Span span) {
    Expr entry = formulas::elementOf(itemsOf(map), indexOf(std::move(key), map));
    entry.role = Expr::Role::Keyed;
    entry.span = span;
    return formulas::fieldOf(std::move(entry), kEntryValue);
}

Expr ListFunctions::slotFor(Expr key, Expr map) {
    return call("slot for", {std::move(key), std::move(map)}, [&](const Arguments& given) {
        return firstMatch(given[0], given[1], 0, slotCount(*given[1].type), lengthOf(given[1]));
    });
}

Expr ListFunctions::with(Expr map, Expr entry) {
    const auto placed = [](const Arguments& given) {
        const Expr& all = given[0];
        const Expr& at = given[2];
        std::vector<Expr> slots;
        slots.reserve(slotCount(*all.type));
        for (int slot = 0; slot < slotCount(*all.type); ++slot) {
            slots.push_back(
                chosen(formulas::binary(Operator::Equal, at, formulas::intLiteral(slot)), given[1], slotOf(all, slot)));
        }
        return listFrom(
            all.type, std::move(slots),
            extreme(Expr::Kind::Max, lengthOf(all), formulas::binary(Operator::Add, at, formulas::intLiteral(1))));
    };
    return call("with", {std::move(map), std::move(entry)}, [&](const Arguments& given) {
        return call("with at", {given[0], given[1], slotFor(formulas::fieldOf(given[1], kEntryKey), given[0])}, placed);
    });
}

Expr ListFunctions::column(Expr map, int field) {
    return call(field == kEntryKey ? "keys" : "values", {std::move(map)}, [&](const Arguments& given) {
        const Expr& all = given[0];
        std::vector<Expr> slots;
        slots.reserve(slotCount(*all.type));
        for (int slot = 0; slot < slotCount(*all.type); ++slot) {
            slots.push_back(formulas::fieldOf(slotOf(all, slot), field));
        }
        const TypeRef type = listType(slots.front().type, slotCount(*all.type));
        return listFrom(type, std::move(slots), lengthOf(all));
    });
}

Expr ListFunctions::hasDistinctKeys(Expr value) {
    if (!holdsMap(*value.type)) {
        return formulas::truth(true);
    }
    return call("has distinct keys", {std::move(value)}, [&](const Arguments& given) {
        const Expr& whole = given[0];
        std::vector<Expr> parts;
        for (int field = 0; !whole.type->isList() && field < std::ssize(whole.type->fields); ++field) {
            parts.push_back(hasDistinctKeys(formulas::fieldOf(whole, field)));
        }
        for (int slot = 0; slot < slotCount(*whole.type); ++slot) {
            Expr sound = hasDistinctKeys(slotOf(whole, slot));
            if (whole.type->isMap) {
                const Expr first = indexOf(formulas::fieldOf(slotOf(whole, slot), kEntryKey), whole);
                sound = formulas::binary(Operator::And,
                                         formulas::binary(Operator::Equal, first, formulas::intLiteral(slot)), sound);
            }
            parts.push_back(
                formulas::binary(Operator::Or, formulas::hasTruthValue(false, isFilled(whole, slot)), sound));
        }
        return formulas::allOf(parts);
    });
}

} // namespace pathfront::inline model
