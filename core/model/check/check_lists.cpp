#include "core/model/check/checker.h"

#include "core/model/building.h"
#include "core/model/check/conversion.h"
#include "core/model/limits.h"
#include "core/model/maps.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

namespace pathfront::inline model {
namespace {

Expr lengthPlus(const Expr& list, int change) {
    return formulas::binary(Operator::Add, formulas::fieldOf(list, kListLength), formulas::intLiteral(change));
}

Expr slotAt(const Expr& list, Expr index, Expr::Role role) {
    Expr slot = formulas::elementOf(formulas::fieldOf(list, kListItems), std::move(index));
    slot.role = role;
    return slot;
}

bool hasIndex(const Expr& place) {
    return place.kind == Expr::Kind::Element || (place.kind == Expr::Kind::Field && hasIndex(place.operands[0]));
}

/// A hidden variable that holds a popped item for a moment. There is one for each type.
Expr holderFor(const TypeRef& type, Model& model) {
    const std::string name = "popped " + type->name;
    if (const std::optional<int> index = indexOf(model.variables, name)) {
        return formulas::variable(model, *index);
    }
    return formulas::addHidden(model, name, type);
}

using formulas::clearing;

} // namespace

// Repeating an operand that repeats its own would otherwise take exponential memory.
bool Checker::mayRepeat(const Expr& expr, std::size_t times, Span span) {
    if (nodes_ > limits::kExpandedNodes) {
        return false;
    }
    if (measure(expr).nodes * static_cast<std::int64_t>(times) > limits::kRepeatedNodes) {
        report(span, fmt::format("written out, this has more than {} operations", limits::kRepeatedNodes));
        return false;
    }
    return true;
}

Expr Checker::membership(const ExprSyntax& syntax) {
    Expr value = expression(syntax.operands[0]);
    const auto others = std::span(syntax.operands).subspan(1);
    if (syntax.kind == ExprSyntax::Kind::Inside) {
        Expr all = expression(others[0]);
        const TypeRef item = all.type->isMap ? keyTypeOf(*all.type) : itemType(*all.type);
        if (isUnknown(value.type) || isUnknown(all.type)) {
            return faulty(syntax.span);
        }
        if (!item) {
            return faulty(others[0].span, "after 'in' come choices in braces, a range, an array or a list, not " +
                                              withArticle(*all.type));
        }
        if (!convert(value, item)) {
            return faulty(syntax.span, fmt::format("{} cannot hold {}{}", withArticle(*all.type),
                                                   withArticle(*value.type), all.type->isMap ? " as a key" : ""));
        }
        return placed(lists_.contains(std::move(value), std::move(all)), syntax.span);
    }
    if (others.empty()) {
        return faulty(syntax.span, "'in' needs at least one choice");
    }
    if (!mayRepeat(value, others.size(), syntax.span)) {
        return faulty(syntax.span);
    }
    const bool range = syntax.kind == ExprSyntax::Kind::Within;
    std::vector<Expr> comparisons;
    for (const ExprSyntax& other : others) {
        const Operator bound = comparisons.empty() ? Operator::GreaterEqual : Operator::LessEqual;
        comparisons.push_back(
            binary(range ? bound : Operator::Equal, value, expression(other, value.type), other.span));
        if (isUnknown(comparisons.back().type)) {
            return faulty(syntax.span);
        }
    }
    return placed(range ? formulas::allOf(comparisons) : formulas::anyOf(comparisons), syntax.span);
}

Expr Checker::listOf(const ExprSyntax& syntax, const TypeRef& type) {
    const TypeRef& items = type->fields[kListItems].type;
    if (type->isMap && !syntax.operands.empty()) {
        return faulty(syntax.span, "each value of a map needs its key, as in '[key: value]'");
    }
    if (std::ssize(syntax.operands) > items->length) {
        return faulty(syntax.span,
                      fmt::format("{} holds at most {}", withArticle(*type), counted(items->length, "item")));
    }
    if (syntax.operands.empty()) {
        return {.type = type, .span = absolute(syntax.span), .value = defaultValue(*type)};
    }
    Expr slots = node(Expr::Kind::Aggregate, items, syntax.span);
    for (const ExprSyntax& item : syntax.operands) {
        slots.operands.push_back(expressionOf(item, items->element, "an item"));
    }
    slots.operands.resize(items->length, {.type = items->element, .value = defaultValue(*items->element)});
    return formulas::compound(Expr::Kind::Aggregate, type,
                              {std::move(slots), formulas::intLiteral(std::ssize(syntax.operands))});
}

bool Checker::isPop(const ExprSyntax& syntax) const {
    return syntax.kind == ExprSyntax::Kind::Call && syntax.name.text == "pop" && !functions_.contains("pop");
}

void Checker::listStatement(const ExprSyntax& call, const ExprSyntax* receiver, Statement& statement) {
    const std::string& name = call.name.text;
    statement.kind = Statement::Kind::If;
    statement.operands.push_back(formulas::truth(true));
    if (call.operands.size() != 2 && (name != "pop" || call.operands.size() != 1)) {
        report(call.span, name == "pop" ? "'pop' takes a list, and perhaps an index"
                                        : fmt::format("'{}' takes a list and an item", name));
        return;
    }
    const Expr list = place(call.operands[0]);
    if (!list.type->isList() && !isUnknown(list.type)) {
        report(call.operands[0].span, fmt::format("'{}' needs a list, and this is {}", name, withArticle(*list.type)));
    }
    if (!list.type->isList()) {
        return;
    }
    if (list.type->isMap && name != "remove") {
        report(call.span, "a map changes by 'm[key] = value' and 'remove(m, key)'");
        return;
    }
    statement.then = name == "push"  ? pushing(list, call)
                     : name == "pop" ? popping(list, call, receiver)
                                     : removing(list, call);
    for (const Statement& part : statement.then) {
        for (const Expr& operand : part.operands) {
            account(operand, call.span);
        }
    }
}

std::vector<Statement> Checker::pushing(const Expr& list, const ExprSyntax& call) {
    const Expr length = formulas::fieldOf(list, kListLength);
    const Expr slot = placed(slotAt(list, length, Expr::Role::Pushed), call.span);
    return {formulas::assigning(slot, expressionOf(call.operands[1], slot.type, "the item")),
            formulas::assigning(length, lengthPlus(list, 1))};
}

std::vector<Statement> Checker::popping(const Expr& list, const ExprSyntax& call, const ExprSyntax* receiver) {
    const std::optional<Expr> into = receiver != nullptr ? std::optional(place(*receiver)) : std::nullopt;
    std::vector<Statement> before;
    std::vector<Statement> after;
    Expr item;
    if (call.operands.size() == 1) {
        item = placed(slotAt(list, lengthPlus(list, -1), Expr::Role::Popped), call.span);
        after = {clearing(item), formulas::assigning(formulas::fieldOf(list, kListLength), lengthPlus(list, -1))};
    } else {
        // The index may read the receiver, so it is kept as it was.
        const Expr at = formulas::variable(
            model_, popIndex_ ? *popIndex_ : popIndex_.emplace(formulas::addHidden(model_, "index of pop").index));
        item = placed(lists_.item(list, at, Expr::Role::Popped), call.span);
        before = {formulas::assigning(at, expressionOf(call.operands[1], at.type, "an index"))};
        after = {formulas::assigning(list, lists_.without(list, at)), clearing(at)};
    }
    const auto give = [&](const Expr& place, Expr value) {
        if (!convert(value, place.type)) {
            report(call.span, fmt::format("this takes {}, which {} cannot hold", withArticle(*item.type),
                                          withArticle(*place.type)));
        }
        return storing(place, std::move(value));
    };
    if (into && (hasIndex(*into) || hasIndex(list))) {
        // The receiver may be in the list, or say which list is meant, so it changes last.
        const Expr holder = holderFor(item.type, model_);
        before.push_back(formulas::assigning(holder, item));
        formulas::append(after, give(*into, holder));
        after.push_back(clearing(holder));
    } else {
        // Without a receiver the item is copied onto itself, which faults if there is none.
        formulas::append(before, give(into.value_or(item), item));
    }
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

std::vector<Statement> Checker::removing(const Expr& list, const ExprSyntax& call) {
    const Expr item = list.type->isMap ? expressionOf(call.operands[1], keyTypeOf(*list.type), "the key")
                                       : expressionOf(call.operands[1], itemType(*list.type), "the item");
    if (isUnknown(item.type)) {
        return {};
    }
    return {formulas::assigning(list, formulas::compound(Expr::Kind::Conditional, list.type,
                                                         {lists_.contains(item, list),
                                                          lists_.without(list, lists_.position(item, list)), list}))};
}

} // namespace pathfront::inline model
