#include "core/explore/cell_domain.h"

#include "core/analysis/clock_comparisons.h"
#include "core/engine/encoding.h"
#include "core/model/domain.h"

#include <cmath>
#include <numeric>
#include <set>
#include <unordered_set>

namespace pathfront::inline explore {
namespace {

/// The first few that a test may be given, and one never issued.
CellDomain drawnTokens() {
    constexpr Cell kHighest = 11;
    return {.high = kHighest};
}

/// Each deadline, 1 ms less, and the 1 ms between them.
CellDomain drawnWaits(const Model& model) {
    std::set<Cell> waits{1};
    std::vector<Cell> times = ClockComparisons(model).usualTimes();
    for (const Transition& transition : model.transitions) {
        times.push_back(transition.written().after);
    }
    for (const Cell ms : times) {
        if (ms > 1) {
            waits.insert({ms - 1, ms});
        }
    }
    return {.low = 1, .high = *waits.rbegin(), .choices = {waits.begin(), waits.end()}};
}

} // namespace

bool CellDomain::less(Cell a, Cell b) const {
    return kind == Kind::Real ? realOf(a) < realOf(b) : a < b;
}

double CellDomain::number(Cell value) const {
    return kind == Kind::Real ? realOf(value) : static_cast<double>(value);
}

Cell CellDomain::nearest(double number) const {
    if (!(number > this->number(low)) || number >= this->number(high)) {
        return number >= this->number(high) ? high : low;
    }
    return clamp(kind == Kind::Real ? cellOf(number) : std::llround(number));
}

double CellDomain::readabilityCost(Cell value) const {
    if (!isNumber()) {
        return 0;
    }
    const double x = number(value);
    return std::abs(x) + (x <= 0 ? 2.5 : 0) + (x == std::round(x) ? 0 : 2 * x == std::round(2 * x) ? 10 : 100);
}

std::vector<Cell> CellDomain::valuesIfAtMost(std::size_t count) const {
    std::vector<Cell> values = choices.size() <= count ? choices : std::vector<Cell>();
    const std::uint64_t width = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (choices.empty() && kind != Kind::String && width < (kind == Kind::Int ? count : 1)) {
        for (std::uint64_t i = 0; i <= width; ++i) {
            values.push_back(low + static_cast<Cell>(i));
        }
    }
    std::ranges::stable_sort(values, {}, [this](Cell value) { return readabilityCost(value); });
    return values;
}

Cell CellDomain::draw(Random& random) const {
    if (!choices.empty()) {
        return choices[random.below(static_cast<int>(choices.size()))];
    }
    return kind == Kind::Real ? cellOf(std::lerp(realOf(low), realOf(high), random.unit())) : random.between(low, high);
}

Cell CellDomain::clamp(Cell value) const {
    if (choices.empty()) {
        return less(value, low) ? low : less(high, value) ? high : value;
    }
    return std::ranges::min(
        choices, {}, [&](Cell choice) { return std::pair(choice != value, std::abs(number(choice) - number(value))); });
}

void CellDomain::include(const CellDomain& other) {
    low = less(other.low, low) ? other.low : low;
    high = less(high, other.high) ? other.high : high;
    if (choices.empty() || other.choices.empty()) {
        choices.clear();
        return;
    }
    std::unordered_set<Cell> known(choices.begin(), choices.end());
    for (const Cell choice : other.choices) {
        if (known.insert(choice).second) {
            choices.push_back(choice);
        }
    }
}

std::vector<CellDomain> domainsOf(const Machine& machine, const Field& parameter) {
    if (const Model& model = machine.model(); model.wait && &parameter == model.inputs[*model.wait].parameters.data()) {
        return {drawnWaits(model)};
    }
    // A test that plans on an early `within` would hardly ever be right.
    for (const Timer& timer : parameter.hidden ? std::span(machine.model().timers) : std::span<const Timer>()) {
        if (timer.choice >= 0 &&
            parameter.name == machine.model().variables[machine.model().choices[timer.choice].variable].name) {
            return {CellDomain()};
        }
    }
    const StringEncoder literal = [&](const std::string& text) { return machine.program().literals.find(text); };
    std::vector<CellDomain> domains;
    for (const auto& [type, declared] : leavesOf(*parameter.type, parameter.domain)) {
        if (type->isToken()) {
            domains.push_back(drawnTokens());
            continue;
        }
        CellDomain& cell = domains.emplace_back();
        cell.kind = type->kind == Type::Kind::Int      ? CellDomain::Kind::Int
                    : type->kind == Type::Kind::Real   ? CellDomain::Kind::Real
                    : type->kind == Type::Kind::String ? CellDomain::Kind::String
                                                       : CellDomain::Kind::Symbol;
        if (type->kind == Type::Kind::Enum && !declared->declared()) {
            // Encoding would search the members for each name.
            cell.choices.resize(type->members.size());
            std::iota(cell.choices.begin(), cell.choices.end(), 0);
            cell.high = cell.choices.back();
            continue;
        }
        const Domain domain = effectiveDomain(*type, *declared);
        std::vector<Cell> values;
        for (const Value& value : domain.low ? Value::List{*domain.low, *domain.high} : domain.choices) {
            encode(value, *type, literal, values);
        }
        if (!values.empty()) {
            const auto [low, high] = std::ranges::minmax(values, [&](Cell a, Cell b) { return cell.less(a, b); });
            cell.low = low;
            cell.high = high;
        }
        if (!domain.low) {
            cell.choices = std::move(values);
        }
    }
    return domains;
}

std::vector<CellDomain> domainsOf(const Machine& machine, int input) {
    std::vector<CellDomain> domains;
    for (const Field& parameter : machine.model().inputs[input].parameters) {
        std::ranges::move(domainsOf(machine, parameter), std::back_inserter(domains));
    }
    return domains;
}

void drawCells(const Machine& machine, std::span<const CellDomain> domains, Cells& value, Random& random) {
    value.cells.resize(domains.size());
    value.strings.clear();
    for (std::size_t i = 0; i < domains.size(); ++i) {
        if (domains[i].isFreeString()) {
            std::string text(random.below(kDefaultStringLength + 1), ' ');
            std::ranges::generate(text,
                                  [&] { return static_cast<char>(random.between(kFirstPrintable, kLastPrintable)); });
            value.cells[i] = addString(machine, value, text);
        } else {
            value.cells[i] = domains[i].draw(random);
        }
    }
}

Cells withCell(const Machine& machine, std::span<const CellDomain> domains, const Cells& value, int cell,
               Cell changed) {
    Cells result{value.cells};
    result.cells[cell] = changed;
    for (std::size_t i = 0; i < domains.size() && !value.strings.empty(); ++i) {
        if (domains[i].kind == CellDomain::Kind::String && result.cells[i] < 0) {
            result.cells[i] = addString(machine, result, value.strings[~result.cells[i]]);
        }
    }
    return result;
}

Cells withString(const Machine& machine, std::span<const CellDomain> domains, Cells value, int cell,
                 const std::string& text) {
    const Cell handle = addString(machine, value, text);
    return withCell(machine, domains, value, cell, handle);
}

Cell addString(const Machine& machine, Cells& value, const std::string& text) {
    if (const Cell literal = machine.program().literals.find(text); literal >= 0) {
        return literal;
    }
    const Cell index = std::ranges::find(value.strings, text) - value.strings.begin();
    if (index == std::ssize(value.strings)) {
        value.strings.push_back(text);
    }
    return ~index;
}

} // namespace pathfront::inline explore
