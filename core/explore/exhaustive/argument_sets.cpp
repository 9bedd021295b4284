#include "core/explore/exhaustive/argument_sets.h"

#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace pathfront::inline explore {
namespace {

constexpr std::size_t kMostArgumentSets = 70'000;

/// How a parameter is used.
struct ParameterUse {
    bool isFree = false;                 ///< in some way that may tell any two values apart
    std::vector<const Value*> constants; ///< that it is compared with
};

class ParameterUses {
public:
    ParameterUses(const Model& model, int input) : model_(model), uses_(model.inputs[input].parameters.size()) {}

    const ParameterUse& of(std::size_t parameter) const { return uses_[parameter]; }

    void note(const Expr& expr) {
        if (expr.kind == Expr::Kind::Parameter) {
            uses_[expr.index].isFree = true;
        } else if (!noteComparison(expr)) {
            std::ranges::for_each(expr.operands, [this](const Expr& operand) { note(operand); });
        }
    }

    void note(const Statement& statement, const std::vector<bool>& relevant) {
        const bool isUnread =
            statement.kind == Statement::Kind::Emit ||
            (statement.kind == Statement::Kind::Assign && !relevant[statement.operands[0].root().index]);
        for (const Expr& operand : statement.operands) {
            if (!isUnread || operand.kind != Expr::Kind::Parameter) {
                note(operand);
            }
        }
    }

private:
    bool noteComparison(const Expr& expr) {
        for (int side = 0; side < 2 && expr.kind == Expr::Kind::Binary && isComparison(expr.op); ++side) {
            const Expr& own = expr.operands[side];
            const Value* constant = fixedValue(model_, expr.operands[1 - side]);
            const bool hasClasses =
                own.type->kind == Type::Kind::String ? expr.op >= Operator::Equal : own.type->isNumber();
            if (own.kind == Expr::Kind::Parameter && constant != nullptr && hasClasses) {
                uses_[own.index].constants.push_back(constant);
                return true;
            }
        }
        return false;
    }

    const Model& model_;
    std::vector<ParameterUse> uses_;
};

void addValuesAround(const CellDomain& domain, const Value& constant, std::set<Cell>& values) {
    if (const auto* real = constant.as<double>()) {
        for (const double near : {std::nextafter(*real, -HUGE_VAL), *real, std::nextafter(*real, HUGE_VAL)}) {
            values.insert(domain.nearest(near));
        }
        return;
    }
    const Cell middle = domain.clamp(*constant.as<std::int64_t>());
    values.insert({middle > domain.low ? middle - 1 : middle, middle, middle < domain.high ? middle + 1 : middle});
}

/// None if they are too many. Not for a free string.
std::vector<Cell> valuesToSend(const CellDomain& domain, const ParameterUse& use) {
    if (use.isFree || (!use.constants.empty() && !domain.choices.empty())) {
        return domain.valuesIfAtMost(kMostArgumentSets);
    }
    std::set<Cell> around{domain.plainest()};
    for (const Value* constant : use.constants) {
        addValuesAround(domain, *constant, around);
    }
    std::vector<Cell> values(around.begin(), around.end());
    std::ranges::stable_sort(values, {}, [&](Cell value) { return domain.readabilityCost(value); });
    return values;
}

std::vector<std::string> textsToSend(const Machine& machine, const ParameterUse& use) {
    std::set<std::string> named;
    for (const Value* constant : use.constants) {
        named.insert(*constant->as<std::string>());
    }
    int number = 1;
    const auto other = [&] { return number == 1 ? "a" : "a" + std::to_string(number); };
    while (named.contains(other())) {
        ++number;
    }
    std::vector<std::string> texts{other()};
    std::ranges::copy_if(named, std::back_inserter(texts),
                         [&](const std::string& text) { return machine.admitsString(text); });
    return texts;
}

} // namespace

ArgumentSet argumentSetOf(const MoveRules& rules, int input, std::span<const int> transitions,
                          std::span<const int> watches, const std::vector<bool>& relevant) {
    const Machine& machine = *rules.machine();
    const Model& model = machine.model();
    const Signal& signal = model.inputs[input];
    const std::vector<int>& tokens = machine.tokenArguments(input);
    if (tokens.size() > 1 || (!tokens.empty() && std::ranges::any_of(transitions, [&](int t) {
            return storesAToken(model.transitions[t].action);
        }))) {
        return {.obstacle = printName(signal.name) + " stores a token or takes several"};
    }
    ParameterUses uses(model, input);
    for (const int index : transitions) {
        if (const std::optional<Expr>& guard = model.transitions[index].guard) {
            uses.note(*guard);
        }
        forEachStatement(model.transitions[index].action, [&](const Statement& s) { uses.note(s, relevant); });
    }
    std::ranges::for_each(watches, [&](int watch) { uses.note(model.watches[watch].condition); });
    const std::vector<CellDomain>& domains = rules.space(input).domains;
    std::vector<Cells> all{rules.space(input).plainest};
    for (std::size_t p = 0; p < signal.parameters.size(); ++p) {
        const Field& parameter = signal.parameters[p];
        for (int cell = parameter.offset; cell < parameter.offset + parameter.type->cells; ++cell) {
            if (std::ranges::binary_search(tokens, cell)) {
                continue;
            }
            const bool isText = domains[cell].isFreeString();
            const auto texts =
                isText && !uses.of(p).isFree ? textsToSend(machine, uses.of(p)) : std::vector<std::string>();
            const auto values = isText ? std::vector<Cell>() : valuesToSend(domains[cell], uses.of(p));
            if (const std::size_t count = texts.size() + values.size();
                count == 0 || count * all.size() > kMostArgumentSets) {
                return {.obstacle =
                            printName(parameter.name) + " of " + printName(signal.name) + " has too many values"};
            }
            std::vector<Cells> grown;
            for (const Cells& arguments : all) {
                for (const std::string& text : texts) {
                    grown.push_back(withString(machine, domains, arguments, cell, text));
                }
                for (const Cell value : values) {
                    grown.push_back(withCell(machine, domains, arguments, cell, value));
                }
            }
            all = std::move(grown);
        }
    }
    return {std::move(all)};
}

} // namespace pathfront::inline explore
