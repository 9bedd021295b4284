#include "core/generate/suites/action_unfolding.h"

#include "core/model/building.h"
#include "core/model/traversal.h"
#include "core/model/written_out.h"

#include <algorithm>
#include <set>

namespace pathfront::inline generate {
namespace {

std::optional<Expr> unlessTooLarge(Expr expr) {
    constexpr int kMostNodes = 20'000;
    int nodes = 0;
    forEachNode(expr, [&](const Expr& /*node*/) { ++nodes; });
    return nodes <= kMostNodes ? std::optional(std::move(expr)) : std::nullopt;
}

Expr partOf(const Expr& whole, int index) {
    if (whole.kind == Expr::Kind::Aggregate) {
        return whole.operands[index];
    }
    return whole.type->element ? formulas::elementOf(whole, formulas::intLiteral(index))
                               : formulas::fieldOf(whole, index);
}

} // namespace

ActionUnfolder::ActionUnfolder(const Model& model, IsWanted isWanted, Visit visit)
    : model_(model), isWanted_(std::move(isWanted)), visit_(std::move(visit)),
      functionHasWanted_(model.functions.size()) {}

// `arguments` are those of the function that the expression is in, if it is in one.
ActionUnfolder::Unfolded ActionUnfolder::unfolded(const Expr& expr, const std::vector<Unfolded>* arguments) const {
    if (expr.kind == Expr::Kind::Parameter && arguments != nullptr) {
        return (*arguments)[expr.index];
    }
    if (expr.kind == Expr::Kind::Variable && written_.contains(expr.index)) {
        return written_.at(expr.index);
    }
    std::vector<Unfolded> operands;
    operands.reserve(expr.operands.size());
    for (const Expr& operand : expr.operands) {
        operands.push_back(unfolded(operand, arguments));
    }
    if (expr.kind == Expr::Kind::Call) {
        bool readsWritten = false;
        const Expr& body = model_.functions[expr.index].body;
        forEachVariable(model_, body,
                        [&](int variable) { readsWritten = readsWritten || written_.contains(variable); });
        if (readsWritten) {
            return unfolded(body, &operands);
        }
    }
    Expr copy{expr.kind, expr.type, expr.span, expr.op, expr.index, -1, expr.value, {}, expr.role};
    for (Unfolded& operand : operands) {
        if (!operand) {
            return std::nullopt;
        }
        copy.operands.push_back(std::move(*operand));
    }
    if (copy.kind == Expr::Kind::Field) {
        return partOf(copy.operands[0], copy.index);
    }
    if (const auto* at = copy.kind == Expr::Kind::Element && copy.operands[1].kind == Expr::Kind::Literal
                             ? copy.operands[1].value.as<std::int64_t>()
                             : nullptr;
        at != nullptr && *at >= 0 && *at < copy.operands[0].type->length &&
        copy.operands[0].kind == Expr::Kind::Aggregate) {
        return partOf(copy.operands[0], static_cast<int>(*at));
    }
    return unlessTooLarge(std::move(copy));
}

// The value of the whole variable once a place in it has been given a value.
ActionUnfolder::Unfolded ActionUnfolder::replaced(const Expr& place, Unfolded value) const {
    if (place.kind == Expr::Kind::Variable || !value) {
        return value;
    }
    const bool isField = place.kind == Expr::Kind::Field;
    const Unfolded whole = unfolded(place.operands[0], nullptr);
    const Unfolded index = isField ? formulas::intLiteral(place.index) : unfolded(place.operands[1], nullptr);
    if (!whole || !index) {
        return std::nullopt;
    }
    const auto* fixed = index->kind == Expr::Kind::Literal ? index->value.as<std::int64_t>() : nullptr;
    Expr changed{.kind = Expr::Kind::Aggregate, .type = whole->type, .span = place.span};
    for (int i = 0; i < (isField ? std::ssize(whole->type->fields) : whole->type->length); ++i) {
        changed.operands.push_back(
            fixed != nullptr ? (*fixed == i ? *value : partOf(*whole, i))
                             : formulas::compound(Expr::Kind::Conditional, value->type,
                                                  {formulas::binary(Operator::Equal, *index, formulas::intLiteral(i)),
                                                   *value, partOf(*whole, i)}));
    }
    return replaced(place.operands[0], unlessTooLarge(std::move(changed)));
}

bool ActionUnfolder::hasWanted(const Expr& expr) {
    if (expr.kind == Expr::Kind::Call) {
        std::optional<bool>& known = functionHasWanted_[expr.index];
        known = known ? *known : hasWanted(model_.functions[expr.index].body);
        if (*known) {
            return true;
        }
    }
    return (expr.kind == Expr::Kind::Conditional && isWanted_(expr.operands[0])) ||
           std::ranges::any_of(expr.operands, [this](const Expr& operand) { return hasWanted(operand); });
}

void ActionUnfolder::report(const Expr& written, const Unfolded& condition) {
    if (!isWanted_(written)) {
        return;
    }
    std::vector<Expr> way;
    if (!condition || !std::ranges::all_of(way_, &Unfolded::has_value)) {
        isTooLarge_ = true;
        return;
    }
    std::ranges::transform(way_, std::back_inserter(way), [](const Unfolded& each) { return *each; });
    visit_(written, way, *condition);
}

void ActionUnfolder::under(const Unfolded& condition, bool holds, const std::function<void()>& work) {
    way_.push_back(condition ? Unfolded(formulas::hasTruthValue(holds, *condition)) : std::nullopt);
    work();
    way_.pop_back();
}

void ActionUnfolder::visit(const Expr& expr, const std::vector<Unfolded>* arguments) {
    if (!hasWanted(expr)) {
        return;
    }
    if (expr.kind == Expr::Kind::Conditional || expr.is(Operator::And) || expr.is(Operator::Or)) {
        visit(expr.operands[0], arguments);
        const Unfolded first = unfolded(expr.operands[0], arguments);
        if (expr.kind == Expr::Kind::Conditional) {
            report(expr.operands[0], first);
            under(first, false, [&] { visit(expr.operands[2], arguments); });
        }
        under(first, !expr.is(Operator::Or), [&] { visit(expr.operands[1], arguments); });
        return;
    }
    std::vector<Unfolded> operands;
    for (const Expr& operand : expr.operands) {
        visit(operand, arguments);
        if (expr.kind == Expr::Kind::Call) {
            operands.push_back(unfolded(operand, arguments));
        }
    }
    if (expr.kind == Expr::Kind::Call) {
        visit(model_.functions[expr.index].body, &operands);
    }
}

void ActionUnfolder::runBranches(const Statement& branch) {
    const Unfolded condition = unfolded(branch.operands[0], nullptr);
    report(branch.operands[0], condition);
    if (alwaysRuns(branch)) {
        run(branch.then);
        return;
    }
    std::map<int, Unfolded> then = written_;
    under(condition, true, [&] { run(branch.then); });
    std::swap(then, written_);
    under(condition, false, [&] { run(branch.otherwise); });
    std::set<int> changed;
    for (const auto* arm : {&branch.then, &branch.otherwise}) {
        forEachStatement(*arm, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Assign) {
                changed.insert(statement.operands[0].root().index);
            }
        });
    }
    for (const int variable : changed) {
        const Unfolded& ifTrue = then.try_emplace(variable, formulas::variable(model_, variable)).first->second;
        Unfolded& value = written_.try_emplace(variable, formulas::variable(model_, variable)).first->second;
        value = condition && value && ifTrue ? unlessTooLarge(formulas::compound(Expr::Kind::Conditional, value->type,
                                                                                 {*condition, *ifTrue, *value}))
                                             : std::nullopt;
    }
}

void ActionUnfolder::run(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
        if (isTooLarge_) {
            return;
        }
        std::ranges::for_each(statement.operands, [this](const Expr& operand) { visit(operand, nullptr); });
        if (statement.kind == Statement::Kind::If) {
            runBranches(statement);
        } else if (statement.kind == Statement::Kind::Assign) {
            Unfolded value = replaced(statement.operands[0], unfolded(statement.operands[1], nullptr));
            written_[statement.operands[0].root().index] = std::move(value);
        }
    }
}

bool ActionUnfolder::unfold(const Transition& transition, std::vector<Expr> tried) {
    isTooLarge_ = false;
    written_.clear();
    way_.assign(std::make_move_iterator(tried.begin()), std::make_move_iterator(tried.end()));
    if (transition.guard) {
        visit(*transition.guard, nullptr);
        way_.emplace_back(*transition.guard);
    }
    run(transition.action);
    return !isTooLarge_;
}

bool ActionUnfolder::hasWanted(const Transition& transition) {
    bool found = transition.guard && hasWanted(*transition.guard);
    forEachStatement(transition.action, [&](const Statement& statement) {
        found = found || (statement.kind == Statement::Kind::If && isWanted_(statement.operands[0])) ||
                std::ranges::any_of(statement.operands, [this](const Expr& operand) { return hasWanted(operand); });
    });
    return found;
}

} // namespace pathfront::inline generate
