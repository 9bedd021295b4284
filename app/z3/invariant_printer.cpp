#include "app/z3/invariant_printer.h"

#include "core/model/syntax/syntax.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace pathfront {
namespace {

constexpr std::size_t kLongestInvariant = 120;
constexpr std::int64_t kLargestFactor = 2'000'000'000;

/// The factor of each name, and under the empty name the constant.
using LinearSum = std::map<std::string, std::int64_t>;

class InvariantPrinter {
public:
    explicit InvariantPrinter(const std::vector<std::string>& names) : names_(names) {}

    std::string print(const z3::expr& formula) {
        const std::string text = condition(formula, true, false);
        return readable_ && text.size() <= kLongestInvariant && text != "true" ? text : "";
    }

private:
    std::string nameOf(const z3::expr& variable) {
        const std::string& name = names_.at(Z3_get_index_value(variable.ctx(), variable));
        readable_ = readable_ && !name.empty();
        return name;
    }

    std::string condition(const z3::expr& formula, bool holds, bool nested) {
        if (formula.is_var()) {
            return (holds ? "" : "!") + nameOf(formula);
        }
        switch (formula.is_app() && readable_ ? formula.decl().decl_kind() : Z3_OP_UNINTERPRETED) {
        case Z3_OP_TRUE:
        case Z3_OP_FALSE: return formula.is_true() == holds ? "true" : "false";
        case Z3_OP_NOT: return condition(formula.arg(0), !holds, nested);
        case Z3_OP_AND:
        case Z3_OP_OR: return junction(formula, holds, nested);
        case Z3_OP_LE: return comparison(formula, Operator::LessEqual, holds);
        case Z3_OP_GE: return comparison(formula, Operator::GreaterEqual, holds);
        case Z3_OP_LT: return comparison(formula, Operator::Less, holds);
        case Z3_OP_GT: return comparison(formula, Operator::Greater, holds);
        case Z3_OP_EQ: return comparison(formula, Operator::Equal, holds);
        default: readable_ = false; return "";
        }
    }

    std::string junction(const z3::expr& formula, bool holds, bool nested) {
        const bool all = formula.is_and() == holds;
        std::vector<std::string> parts;
        parts.reserve(formula.num_args());
        for (unsigned i = 0; i < formula.num_args(); ++i) {
            parts.push_back(condition(formula.arg(i), holds, true));
        }
        std::ranges::sort(parts);
        parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
        if (all && std::ranges::binary_search(parts, "false")) {
            return "false";
        }
        for (const auto& sides : all ? bounds_ : decltype(bounds_)()) {
            const auto spelled = [&](std::string_view op) {
                return fmt::format("{} {} {}", sides.first, op, sides.second);
            };
            if (std::ranges::count(parts, spelled("<=")) > 0 && std::erase(parts, spelled(">=")) > 0) {
                std::ranges::replace(parts, spelled("<="), spelled("=="));
            }
        }
        const std::string text = fmt::format("{}", fmt::join(parts, all ? " && " : " || "));
        return nested && parts.size() > 1 ? "(" + text + ")" : text;
    }

    std::string comparison(const z3::expr& formula, Operator op, bool holds) {
        op = holds ? op : opposite(op);
        LinearSum sum;
        collect(formula.arg(0), 1, sum);
        collect(formula.arg(1), -1, sum);
        std::int64_t constant = sum[""];
        std::erase_if(sum, [](const auto& part) { return part.first.empty() || part.second == 0; });
        if (sum.empty()) {
            readable_ = false;
            return "";
        }
        // Of the ways to say it, the one that starts with the first name and allows equality.
        const std::int64_t sign = sum.begin()->second > 0 ? 1 : -1;
        constant += op == Operator::Less ? 1 : op == Operator::Greater ? -1 : 0;
        if (op != Operator::Equal && op != Operator::NotEqual) {
            const bool below = op == Operator::Less || op == Operator::LessEqual;
            op = below == (sign > 0) ? Operator::LessEqual : Operator::GreaterEqual;
        }
        const std::pair sides(side(sum, sign, 0), side(sum, -sign, -sign * constant));
        bounds_.push_back(sides);
        return fmt::format("{} {} {}", sides.first, spelling(op), sides.second);
    }

    static std::string side(const LinearSum& sum, std::int64_t sign, std::int64_t constant) {
        std::vector<std::string> parts;
        for (const auto& [name, factor] : sum) {
            if (factor * sign > 0) {
                parts.push_back(factor == sign ? name : fmt::format("{} * {}", factor * sign, name));
            }
        }
        if (parts.empty()) {
            return std::to_string(constant);
        }
        return fmt::format("{}{}", fmt::join(parts, " + "),
                           constant == 0 ? "" : fmt::format(" {} {}", constant > 0 ? '+' : '-', std::abs(constant)));
    }

    void collect(const z3::expr& number, std::int64_t factor, LinearSum& sum) {
        const auto isSmall = [](const z3::expr& x, std::int64_t& value) {
            return x.is_numeral_i64(value) && value >= -kLargestFactor && value <= kLargestFactor;
        };
        const Z3_decl_kind kind = number.is_app() ? number.decl().decl_kind() : Z3_OP_UNINTERPRETED;
        std::int64_t value = 0;
        if (number.is_var() && number.is_int()) {
            sum[nameOf(number)] += factor;
        } else if (number.is_int() && isSmall(number, value)) {
            sum[""] += factor * value;
        } else if (kind == Z3_OP_ADD) {
            for (unsigned i = 0; i < number.num_args(); ++i) {
                collect(number.arg(i), factor, sum);
            }
        } else if (kind == Z3_OP_MUL && number.num_args() == 2 && number.arg(1).is_var() &&
                   isSmall(number.arg(0), value)) {
            collect(number.arg(1), factor * value, sum);
        } else {
            readable_ = false;
        }
    }

    const std::vector<std::string>& names_;
    std::vector<std::pair<std::string, std::string>> bounds_; ///< the sides of each comparison printed
    bool readable_ = true;
};

} // namespace

std::string printInvariant(const z3::expr& formula, const std::vector<std::string>& names) {
    return InvariantPrinter(names).print(formula);
}

} // namespace pathfront
