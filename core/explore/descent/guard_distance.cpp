#include "core/explore/descent/guard_distance.h"

#include "core/engine/code_generator.h"
#include "core/engine/encoding.h"
#include "core/model/building.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace pathfront::inline explore {
namespace {

constexpr std::size_t kMostHints = 3;
constexpr int kMostInlinedNodes = 500'000;

Expr withArguments(Expr body, const std::vector<Expr>& arguments) {
    if (body.kind == Expr::Kind::Parameter) {
        return arguments[body.index];
    }
    for (Expr& operand : body.operands) {
        operand = withArguments(std::move(operand), arguments);
    }
    return body;
}

int nodesIn(const Expr& expr) {
    int count = 0;
    forEachNode(expr, [&](const Expr& /*node*/) { ++count; });
    return count;
}

/// How many digits must be appended to a number for it to be, or to end in, another.
double digitsToAppend(Cell number, Cell wanted, Cell base, bool wraps) {
    const auto endsIn = [&](Cell end) {
        Cell rest = number;
        for (; end > 0 && rest % base == end % base; end /= base) {
            rest /= base;
        }
        return end == 0 && (wraps || rest == 0);
    };
    int digits = 0;
    for (Cell beginning = wanted; !endsIn(beginning); beginning /= base) {
        ++digits;
        if (beginning == 0) {
            return digits + std::log1p(std::abs(static_cast<double>(number)));
        }
    }
    return digits;
}

} // namespace

class GuardDistance::Compiler {
public:
    Compiler(const Model& model, int input, Program& program)
        : model_(model), generator_(model, input == kNoInput ? 0 : model.inputs[input].cells, program),
          writings_(model.variables.size()) {
        generator_.enter(-1, input);
        for (const Transition& transition : model.transitions) {
            forEachStatement(transition.action, [this](const Statement& statement) {
                if (statement.kind == Statement::Kind::Assign) {
                    noteWriting(statement.operands[0].root().index, statement.operands[1]);
                }
            });
        }
    }

    Node nodeOf(const Expr& condition, bool wanted) {
        if (condition.is(Operator::Not)) {
            return nodeOf(condition.operands[0], !wanted);
        }
        if (condition.isLogical()) {
            return {condition.is(Operator::And) == wanted ? Node::Kind::All : Node::Kind::Any,
                    {nodeOf(condition.operands[0], wanted), nodeOf(condition.operands[1], wanted)}};
        }
        if (condition.kind == Expr::Kind::Call) {
            const Expr& body = model_.functions[condition.index].body;
            if (const std::int64_t size = std::int64_t{nodesIn(body)} * nodesIn(condition); size < nodesLeft_) {
                nodesLeft_ -= size;
                return nodeOf(withArguments(body, condition.operands), wanted);
            }
        }
        return condition.kind == Expr::Kind::Binary ? comparisonOf(wanted ? condition.op : opposite(condition.op),
                                                                   condition.operands[0], condition.operands[1])
                                                    : comparisonOf(Operator::Equal, condition, formulas::truth(wanted));
    }

private:
    void noteWriting(int variable, const Expr& value) {
        Writing& writing = writings_[variable];
        forEachNode(value, [&](const Expr& node) {
            const bool multiplies = node.is(Operator::Multiply);
            for (int side = 0; side < (multiplies ? 2 : node.is(Operator::ShiftLeft) ? 1 : 0); ++side) {
                const Value* factor = fixedValue(model_, node.operands[1 - side]);
                const auto* by = factor != nullptr ? factor->as<std::int64_t>() : nullptr;
                bool readsItself = false;
                forEachVariable(model_, node.operands[side], [&](int read) { readsItself |= read == variable; });
                if (readsItself && by != nullptr && &node != &value && *by > 0 && (multiplies || *by < 32)) {
                    writing.base = multiplies ? *by : Cell{1} << *by;
                }
            }
            writing.wraps |= node.is(Operator::Remainder) || node.is(Operator::BitAnd);
            writing.byBits |= node.is(Operator::BitOr) || node.is(Operator::BitXor) || node.is(Operator::ShiftLeft);
        });
    }

    Node comparisonOf(Operator op, const Expr& left, const Expr& right) {
        const bool isMirrored = fixedValue(model_, left) != nullptr;
        const Expr& own = isMirrored ? right : left;
        const Expr& other = isMirrored ? left : right;
        Node node{.kind = Node::Kind::Comparison, .op = isMirrored ? mirrored(op) : op, .type = left.type};
        for (const Leaf& leaf : leavesOf(*left.type, {})) {
            node.cells.push_back(leaf.type->kind);
        }
        for (const Expr* side : {&own, &other}) {
            forEachNode(*side, [&](const Expr& part) {
                node.readsArguments |= part.kind == Expr::Kind::Parameter;
                node.writing.byBits |= part.is(Operator::BitAnd) || part.is(Operator::BitOr) ||
                                       part.is(Operator::BitXor) ||
                                       (part.kind == Expr::Kind::Variable && writings_[part.index].byBits);
            });
        }
        if (const auto* index = own.kind == Expr::Kind::Element ? own.operands[1].value.as<std::int64_t>() : nullptr) {
            node.firstPlace = static_cast<int>(*index);
        }
        if (own.kind == Expr::Kind::Variable && writings_[own.index].base > 1) {
            node.writing = writings_[own.index];
        }
        generator_.releaseTemporaries();
        node.code.entry = generator_.here();
        node.code.left = generator_.value(own);
        node.code.right = generator_.value(other);
        generator_.add({Opcode::Stop});
        return node;
    }

    const Model& model_;
    CodeGenerator generator_;
    std::vector<Writing> writings_; ///< by variable
    std::int64_t nodesLeft_ = kMostInlinedNodes;
};

GuardDistance::GuardDistance(const MoveRules& rules, int input,
                             std::span<const std::pair<const Expr*, bool>> conditions)
    : machine_(*rules.machine()), program_{.literals = machine_.program().literals} {
    Compiler compiler(machine_.model(), input, program_);
    for (const auto& [condition, wanted] : conditions) {
        root_.parts.push_back(compiler.nodeOf(*condition, wanted));
    }
    interpreter_.emplace(program_);
    if (input == kNoInput) {
        return;
    }
    Program scratch{.literals = program_.literals};
    CodeGenerator generator(machine_.model(), machine_.model().inputs[input].cells, scratch);
    generator.enter(-1, input);
    const GuardBounds bounds = !conditions.empty() && conditions.front().second
                                   ? generator.boundsOf(*conditions.front().first)
                                   : GuardBounds();
    for (const CellDomain& domain : rules.space(input).domains) {
        const CellBound* bound = bounds.on(program_.parametersAt + static_cast<int>(lowest_.size()));
        const bool isBounded = bound != nullptr && domain.kind == CellDomain::Kind::Int;
        lowest_.push_back(isBounded ? domain.clamp(bound->low) : domain.low);
        highest_.push_back(isBounded ? domain.clamp(bound->high) : domain.high);
    }
}

double GuardDistance::of(const Cells& variables, Hints* hints) {
    Cell* const registers = interpreter_->registers();
    interpreter_->strings.forgetMade();
    std::ranges::copy(variables.cells, registers);
    for (const int cell : machine_.stringVariables()) {
        if (registers[cell] < 0) {
            registers[cell] = interpreter_->strings.handle(variables.strings[~registers[cell]]);
        }
    }
    return measure(root_, hints);
}

void GuardDistance::present(const std::vector<Cell>& arguments) {
    std::ranges::copy(arguments, interpreter_->registers() + program_.parametersAt);
}

double GuardDistance::measure(const Node& node, Hints* hints) {
    if (node.kind != Node::Kind::Comparison) {
        double total = node.kind == Node::Kind::All ? 0 : HUGE_VAL;
        for (const Node& part : node.parts) {
            const double distance = measure(part, hints);
            total = node.kind == Node::Kind::All ? total + distance : std::min(total, distance);
        }
        return total;
    }
    if (!node.readsArguments) {
        return measureOnce(node, hints);
    }
    if (!node.type->isNumber() || node.op == Operator::NotEqual) {
        return 0;
    }
    // The gap is taken to change one way with the arguments, so that their extremes tell.
    double least = HUGE_VAL;
    int below = 0;
    for (const std::vector<Cell>* arguments : {&lowest_, &highest_}) {
        present(*arguments);
        least = std::min(least, measureOnce(node, nullptr));
        const Cell left = interpreter_->registers()[node.code.left];
        const Cell right = interpreter_->registers()[node.code.right];
        below += (node.type->kind == Type::Kind::Real ? realOf(left) < realOf(right) : left < right) ? 1 : 0;
    }
    return below == 1 ? 0 : least;
}

double GuardDistance::measureOnce(const Node& node, Hints* hints) {
    if (interpreter_->run(&program_.code[node.code.entry], false).fault != FaultKind::None) {
        return 1;
    }
    const Cell* const left = interpreter_->registers() + node.code.left;
    const Cell* const right = interpreter_->registers() + node.code.right;
    if (node.op == Operator::NotEqual) {
        const bool isEqual = std::equal(left, left + node.cells.size(), right);
        if (isEqual && hints != nullptr && hints->numbers.size() < kMostHints) {
            hints->numbers.push_back({node.firstPlace, *left, *left ^ 1});
        }
        return isEqual ? 1 : 0;
    }
    double sum = 0;
    for (int place = 0; place < std::ssize(node.cells); ++place) {
        sum += measureCell(node, place, hints);
    }
    return sum;
}

double GuardDistance::measureCell(const Node& node, int place, Hints* hints) const {
    const Cell left = interpreter_->registers()[node.code.left + place];
    const Cell right = interpreter_->registers()[node.code.right + place];
    const Type::Kind kind = node.cells[place];
    const StringHandles& strings = interpreter_->strings;
    const std::partial_ordering order = kind == Type::Kind::Real     ? realOf(left) <=> realOf(right)
                                        : kind == Type::Kind::String ? strings.text(left) <=> strings.text(right)
                                                                     : left <=> right;
    const Operator op = node.op;
    if (std::is_eq(order)   ? op != Operator::Less && op != Operator::Greater
        : std::is_lt(order) ? op == Operator::Less || op == Operator::LessEqual
                            : op == Operator::Greater || op == Operator::GreaterEqual) {
        return 0;
    }
    if (kind == Type::Kind::String) {
        const std::string& own = strings.text(left);
        const std::string& wanted = strings.text(right);
        const std::size_t shared = std::ranges::mismatch(own, wanted).in1 - own.begin();
        if (hints != nullptr && hints->texts.size() < 3 * kMostHints) {
            hints->texts.insert(hints->texts.end(), {wanted.substr(shared), wanted.substr(shared, 1), wanted});
        }
        return 1 + static_cast<double>(wanted.size() - shared + 2 * (own.size() - shared));
    }
    if (hints != nullptr && kind != Type::Kind::Real && hints->numbers.size() < kMostHints) {
        hints->numbers.push_back({node.firstPlace + place, left, right});
    }
    if (kind != Type::Kind::Int && kind != Type::Kind::Real) {
        return 1;
    }
    if (kind == Type::Kind::Int && op == Operator::Equal && node.writing.base > 1 && left >= 0 && right >= 0) {
        return 1 + digitsToAppend(left, right, node.writing.base, node.writing.wraps);
    }
    if (kind == Type::Kind::Int && op == Operator::Equal && node.writing.byBits) {
        return 1 + std::popcount(static_cast<std::uint64_t>(left ^ right));
    }
    const auto number = [&](Cell cell) { return kind == Type::Kind::Real ? realOf(cell) : static_cast<double>(cell); };
    return 1 + std::log1p(std::min(std::abs(number(left) - number(right)), 1e300));
}

} // namespace pathfront::inline explore
