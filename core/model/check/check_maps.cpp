#include "core/model/building.h"
#include "core/model/check/checker.h"
#include "core/model/check/conversion.h"
#include "core/model/limits.h"
#include "core/model/maps.h"
#include "core/model/name_table.h"
#include "core/model/print/printer.h"
#include "core/model/string_tests.h"
#include "core/model/traversal.h"

#include <fmt/format.h>

#include <set>

// Maps, and the built-in functions on maps, lists and strings.

namespace pathfront::inline model {

TypeRef Checker::mapTypeOf(const TypeSyntax& syntax, std::int64_t capacity) {
    const TypeRef key = type(syntax.item[kEntryKey]);
    const TypeRef value = type(syntax.item[kEntryValue]);
    if (isUnknown(key) || isUnknown(value)) {
        return basicType(Type::Kind::Unknown);
    }
    const TypeRef entry = itemType(*mapType(key, value, 1));
    if (isUnknown(boundedArray(entry, capacity, syntax.capacity.value().span))) {
        return basicType(Type::Kind::Unknown);
    }
    entryTypes_.emplace(entry->name, entry);
    return mapType(key, value, static_cast<int>(capacity));
}

Expr Checker::mapLiteral(const ExprSyntax& syntax, const TypeRef& hint) {
    if (!hint || !hint->isMap) {
        return faulty(syntax.span, !hint ? "this map needs a type, as in 'let m: map<string, int, 8> = [...]'"
                                   : isUnknown(hint)
                                       ? ""
                                       : fmt::format("this is a map, where {} is needed", withArticle(*hint)));
    }
    if (std::ssize(syntax.operands) / 2 > slotCount(*hint)) {
        return faulty(syntax.span,
                      fmt::format("{} holds at most {}", withArticle(*hint), counted(slotCount(*hint), "key")));
    }
    const TypeRef& entry = itemType(*hint);
    Expr slots = node(Expr::Kind::Aggregate, hint->fields[kListItems].type, syntax.span);
    std::set<std::string> fixedKeys;
    for (std::size_t i = 0; i < syntax.operands.size(); i += 2) {
        const bool inOutput = std::exchange(scope_.inOutput, false);
        Expr key = expressionOf(syntax.operands[i], keyTypeOf(*hint), "the key");
        scope_.inOutput = inOutput;
        Expr value = expressionOf(syntax.operands[i + 1], valueTypeOf(*hint), "the value");
        if (isUnknown(key.type) || isUnknown(value.type)) {
            return faulty(syntax.span);
        }
        if (const Value* fixed = fixedValue(model_, key);
            fixed != nullptr && !fixedKeys.insert(printValue(*fixed)).second) {
            return faulty(syntax.operands[i].span, "this key is given twice");
        }
        slots.operands.push_back(formulas::compound(Expr::Kind::Aggregate, entry, {std::move(key), std::move(value)}));
    }
    const std::size_t count = slots.operands.size();
    if (count == 1 || fixedKeys.size() == count) {
        slots.operands.resize(slotCount(*hint), {.type = entry, .value = defaultValue(*entry)});
        return formulas::compound(Expr::Kind::Aggregate, hint,
                                  {std::move(slots), formulas::intLiteral(static_cast<std::int64_t>(count))});
    }

    // Keys that are worked out may be equal, and then the later value counts.
    if (count > limits::kNesting) {
        return faulty(syntax.span, fmt::format("a map of more than {} keys needs constant ones", limits::kNesting));
    }
    Expr map{.type = hint, .value = defaultValue(*hint)};
    for (Expr& each : slots.operands) {
        bool isPlain = true;
        forEachNode(each, [&](const Expr& part) {
            isPlain = isPlain && part.role != Expr::Role::Unchecked && part.role != Expr::Role::Fresh;
        });
        if (!isPlain) {
            return faulty(syntax.span, "'_' and 'new' stand only in a map whose keys are constant");
        }
        map = lists_.with(std::move(map), std::move(each));
    }
    map.role = Expr::Role::Spelled;
    map.value = {textOf(syntax.span)};
    return placed(std::move(map), syntax.span);
}

// An assignment to a key that a map lacks adds it. The first statement finds the slot, and the second fills it.
std::vector<Statement> Checker::storing(const Expr& place, Expr value) {
    if (!isLookup(place) || isUnknown(value.type)) {
        return {formulas::assigning(place, std::move(value))};
    }
    const Expr& map = mapOf(place);
    const Expr at = hiddenLocal("slot", "slot", basicType(Type::Kind::Int), {});
    Expr slot = formulas::elementOf(formulas::fieldOf(map, kListItems), at);
    slot.role = Expr::Role::Inserted;
    slot.span = place.span;
    const Expr length = formulas::fieldOf(map, kListLength);
    const Expr grown = formulas::compound(Expr::Kind::Max, at.type,
                                          {length, formulas::binary(Operator::Add, at, formulas::intLiteral(1))});
    return {formulas::assigning(at, lists_.slotFor(keyOf(place), map)),
            formulas::assigning(slot,
                                formulas::compound(Expr::Kind::Aggregate, slot.type, {keyOf(place), std::move(value)})),
            formulas::assigning(length, formulas::compound(Expr::Kind::Min, at.type,
                                                           {grown, formulas::intLiteral(slotCount(*map.type))})),
            formulas::clearing(at)};
}

Statement Checker::store(const Expr& place, Expr value, Span span, std::string spelling) {
    Statement statement{.kind = Statement::Kind::If,
                        .span = absolute(span),
                        .operands = {formulas::truth(true)},
                        .then = storing(place, std::move(value)),
                        .spelling = std::move(spelling)};
    for (const Statement& part : statement.then) {
        for (const Expr& operand : part.operands) {
            account(operand, span);
        }
    }
    return statement;
}

// A list goes wherever one with the same items is wanted, whatever its capacity.
bool Checker::fit(Expr& expr, const TypeRef& wanted) {
    if (convert(expr, wanted)) {
        return true;
    }
    if (!expr.type->isList() || !wanted->isList() || !sameType(*itemType(*expr.type), *itemType(*wanted))) {
        return false;
    }
    const Span span = expr.span;
    expr = lists_.resized(std::move(expr), wanted, span);
    return true;
}

Expr Checker::stringTest(const ExprSyntax& syntax, Expr::Kind kind) {
    const TypeRef& text = basicType(Type::Kind::String);
    Expr test = node(kind, basicType(Type::Kind::Bool), syntax.span);
    Expr whole = expression(syntax.operands[0]);
    if (!convert(whole, text)) {
        return faulty(syntax.operands[0].span,
                      fmt::format("'{}' takes strings, and this is {}{}", syntax.name.text, withArticle(*whole.type),
                                  kind == Expr::Kind::Contains && itemType(*whole.type) ? "; write 'x in q'" : ""));
    }
    test.operands = {std::move(whole), expressionOf(syntax.operands[1], text, "what is sought")};
    return test;
}

std::optional<Expr> Checker::collectionCall(const ExprSyntax& syntax, const TypeRef& hint) {
    const std::string& name = syntax.name.text;
    if (name == "any" || name == "all" || name == "count") {
        return faulty(syntax.name.span, fmt::format("'{0}' is written as in '{0}(x in q: x > 0)'", name));
    }
    const std::optional<Expr::Kind> test = valueIn(kStringTestNames, name);
    const bool isColumn = name == "keys" || name == "values";
    if (!test && !isColumn && name != ListFunctions::kIndexOf && name != ListFunctions::kSlice) {
        return std::nullopt;
    }
    if (const std::size_t wanted = isColumn                        ? 1
                                   : name == ListFunctions::kSlice ? 3
                                                                   : 2;
        syntax.operands.size() != wanted) {
        return faulty(syntax.name.span,
                      fmt::format("'{}' takes {}, not {}", name, counted(wanted, "argument"), syntax.operands.size()));
    }
    if (test) {
        return stringTest(syntax, *test);
    }
    Expr all = expression(syntax.operands[0]);
    if (!itemType(*all.type) || all.type->isMap != isColumn) {
        return faulty(syntax.operands[0].span,
                      isUnknown(all.type)
                          ? ""
                          : fmt::format("'{}' takes {}, not {}", name, isColumn ? "a map" : "a list or an array",
                                        withArticle(*all.type)));
    }
    if (isColumn) {
        return placed(lists_.column(std::move(all), name == "keys" ? kEntryKey : kEntryValue), syntax.span);
    }
    const TypeRef item = itemType(*all.type);
    if (name == ListFunctions::kIndexOf) {
        Expr sought = expressionOf(syntax.operands[1], item, "the item");
        return isUnknown(sought.type) ? sought : placed(lists_.indexOf(std::move(sought), std::move(all)), syntax.span);
    }
    Expr from = expressionOf(syntax.operands[1], basicType(Type::Kind::Int), "an index");
    Expr to = expressionOf(syntax.operands[2], basicType(Type::Kind::Int), "an index");
    if (isUnknown(from.type) || isUnknown(to.type)) {
        return faulty(syntax.span);
    }
    const bool takesHint = hint && hint->isList() && sameType(*itemType(*hint), *item);
    const TypeRef result = takesHint ? hint : listType(item, slotCount(*all.type));
    return placed(lists_.slice(std::move(all), std::move(from), std::move(to), result, absolute(syntax.span)),
                  syntax.span);
}

// Searches choose each cell of an argument by itself, so only a precondition keeps them from repeating a key.
void Checker::requireDistinctKeys(Signal& input) {
    for (int i = 0; i < std::ssize(input.parameters) && !input.isEvent; ++i) {
        const Field& parameter = input.parameters[i];
        if (!holdsMap(*parameter.type)) {
            continue;
        }
        scope_ = {inputs_.at(input.name).entry};
        const Span span = (*scope_.entry)->fields[i].span;
        Expr distinct = lists_.hasDistinctKeys(node(Expr::Kind::Parameter, parameter.type, span, i));
        distinct.role = Expr::Role::Spelled;
        distinct.value = {parameter.name + " has no key twice"};
        account(distinct, span);
        input.precondition =
            input.precondition ? formulas::binary(Operator::And, distinct, *input.precondition) : distinct;
    }
}

} // namespace pathfront::inline model
