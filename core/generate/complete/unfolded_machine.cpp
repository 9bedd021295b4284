#include "core/generate/complete/unfolded_machine.h"

#include "core/engine/cells_table.h"
#include "core/engine/executor.h"
#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/explore/cell_domain.h"
#include "core/model/choices.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace pathfront::inline generate {
namespace {

/// Numbers what steps emit, so that two steps have one number if a test cannot tell their outputs apart.
class OutputNumbers : public ExecutionObserver {
public:
    /// Of the outputs since the last call.
    int take() {
        const int number = numbers_.try_emplace(text_, static_cast<int>(numbers_.size())).first->second;
        text_.clear();
        return number;
    }

    /// An output that has had a `_`.
    std::optional<int> unchecked() const { return unchecked_; }

private:
    void emitted(const Executor& executor, int output) override {
        text_ += std::to_string(output);
        for (const Value& value : executor.emittedArguments()) {
            append(value, output);
        }
        text_ += ';';
    }

    void append(const Value& value, int output) {
        text_ += '(';
        if (value.meaning == Value::Meaning::Unchecked) {
            unchecked_ = output;
        } else if (const auto* list = value.as<Value::List>()) {
            std::ranges::for_each(*list, [&](const Value& item) { append(item, output); });
        } else if (const auto* record = value.as<Value::Record>()) {
            std::ranges::for_each(*record, [&](const NamedValue& field) { append(field.value, output); });
        } else {
            const auto* real = value.as<double>();
            text_ += printValue(real != nullptr ? Value{knownRealFor(*real)} : value);
        }
        text_ += ')';
    }

    /// A test lets a real be a little off, so one reply could pass for two that differ only by rounding.
    double knownRealFor(double real) {
        constexpr double kTwiceTheTolerance = 2e-9;
        const double margin = kTwiceTheTolerance * std::abs(real);
        const auto near = reals_.lower_bound(real - margin);
        return near != reals_.end() && *near <= real + margin ? *near : *reals_.insert(real).first;
    }

    std::string text_;
    std::unordered_map<std::string, int> numbers_;
    std::set<double> reals_;
    std::optional<int> unchecked_;
};

class MachineUnfolder {
public:
    MachineUnfolder(const MachineRef& machine, std::optional<int> state)
        : machine_(*machine), model_(machine->model()), askedState_(state), executor_(machine) {}

    UnfoldedMachine run(const std::function<bool()>& proceed) && {
        if (model_.wait) {
            result_.obstacle = "the model depends on time, and a wait may be of any length";
        } else if (model_.tokensIssued || machine_.takesTokens()) {
            result_.obstacle = "the model has tokens, and the system may choose any value for one";
        } else if (allowsSeveralReplies(model_)) {
            result_.obstacle = "the model allows more than one right answer";
        }
        for (int input = 0; input < std::ssize(model_.inputs) && result_.obstacle.empty(); ++input) {
            addStimuli(input);
        }
        result_.table.inputs = static_cast<int>(result_.stimuli.size());
        if (result_.obstacle.empty()) {
            explore(proceed);
        }
        return std::move(result_);
    }

private:
    void addStimuli(int input) {
        const Signal& signal = model_.inputs[input];
        std::vector<Cells> all(1);
        for (const Field& parameter : signal.parameters) {
            for (const CellDomain& domain : domainsOf(machine_, parameter)) {
                const std::vector<Cell> values = domain.valuesIfAtMost(UnfoldedMachine::kMostArguments / all.size());
                if (values.empty()) {
                    const bool isAlone =
                        domain.valuesIfAtMost(UnfoldedMachine::kMostArguments).empty() || signal.parameters.size() == 1;
                    result_.obstacle =
                        isAlone
                            ? fmt::format("the parameter {} of {} has more than {} values; give it a small domain",
                                          printName(parameter.name), printName(signal.name),
                                          UnfoldedMachine::kMostArguments)
                            : fmt::format(
                                  "the parameters of {} have more than {} values together; give them smaller domains",
                                  printName(signal.name), UnfoldedMachine::kMostArguments);
                    return;
                }
                std::vector<Cells> longer;
                for (const Cells& arguments : all) {
                    for (const Cell value : values) {
                        longer.emplace_back(arguments).cells.push_back(value);
                    }
                }
                all = std::move(longer);
            }
        }
        // The cells past the end of a list are no part of its value.
        const bool hasList =
            std::ranges::any_of(signal.parameters, [](const Field& each) { return holdsList(*each.type); });
        std::set<std::vector<Cell>> seen;
        for (Cells& arguments : all) {
            Stimulus stimulus{input, std::move(arguments)};
            if (hasList) {
                stimulus = makeStimulus(machine_, signal.name, argumentsOf(machine_, stimulus));
            }
            if (seen.insert(stimulus.arguments.cells).second) {
                result_.stimuli.push_back(std::move(stimulus));
            }
        }
        if (result_.stimuli.size() > UnfoldedMachine::kMostEntries / 10) {
            result_.obstacle =
                fmt::format("the inputs have more than {} values in all", UnfoldedMachine::kMostEntries / 10);
        }
    }

    void explore(const std::function<bool()>& proceed) {
        constexpr std::size_t kMostBytes = std::size_t{300} << 20U;
        MealyTable& table = result_.table;
        if (!executor_.start()) {
            noteFault({});
            return;
        }
        numberConfiguration(-1);
        for (; table.states < std::ssize(configurations_) && result_.obstacle.empty(); ++table.states) {
            if (configurations_.size() > UnfoldedMachine::kMostConfigurations || configurations_.bytes() > kMostBytes ||
                std::ssize(configurations_) * table.inputs > UnfoldedMachine::kMostEntries) {
                result_.obstacle = whyTooMany();
            } else if (!proceed()) {
                result_.obstacle = "the search was stopped";
            } else {
                addRow(table.states);
            }
        }
    }

    void addRow(int row) {
        Cells variables = configurations_[row];
        const int state = static_cast<int>(variables.cells.back());
        variables.cells.pop_back();
        for (int input = 0; input < result_.table.inputs; ++input) {
            const Stimulus& stimulus = result_.stimuli[input];
            executor_.setState(state);
            executor_.loadVariables(variables);
            if (!executor_.send(stimulus.input, stimulus.arguments, &outputs_)) {
                noteFault(wayOver(result_.table.indexOf(row, input)));
                return;
            }
            const int output = outputs_.take();
            result_.table.entries.push_back(
                executor_.wasAllowed(stimulus.input, stimulus.arguments)
                    ? MealyTable::Entry{numberConfiguration(result_.table.indexOf(row, input)), output}
                    : MealyTable::Entry());
        }
        if (outputs_.unchecked()) {
            result_.obstacle =
                fmt::format("the output {} has a value that is not checked (_), so a wrong one would pass",
                            printName(model_.outputs[*outputs_.unchecked()].name));
        }
    }

    /// Of the executor's configuration, which the table's entry has just led to.
    int numberConfiguration(int entry) {
        Cells& draft = configurations_.draft();
        executor_.saveVariables(draft);
        draft.cells.push_back(executor_.state());
        const int number = static_cast<int>(configurations_.intern());
        if (number == std::ssize(firstEntries_)) {
            firstEntries_.push_back(entry);
            if (askedState_) {
                Locations place;
                executor_.savePlace(place);
                result_.isInState.push_back(std::ranges::count(machine_.activeStates(place), *askedState_) > 0);
            }
        }
        return number;
    }

    InputWord wayOver(int entry) const {
        InputWord way;
        for (; entry >= 0; entry = firstEntries_[entry / result_.table.inputs]) {
            way.push_back(entry % result_.table.inputs);
        }
        std::ranges::reverse(way);
        return way;
    }

    void noteFault(const InputWord& way) {
        result_.fault = {executor_.fault(), result_.stimuliOf(way)};
        result_.obstacle = "the model has a fault: " + describe(executor_.fault(), model_);
    }

    /// Names the variables that have taken the most values.
    std::string whyTooMany() const {
        constexpr std::size_t kMostNamed = 3;
        constexpr std::size_t kMostCellsRead = 20'000'000;
        const std::size_t read = std::min(configurations_.size(), kMostCellsRead / (model_.variableCells + 1));
        std::vector<std::pair<std::size_t, std::string>> counts;
        for (const Variable& variable : model_.variables) {
            std::unordered_set<std::uint64_t> hashes;
            Cells value;
            for (std::size_t i = 0; i < read && !variable.hidden; ++i) {
                const Cells& all = configurations_[i];
                const auto first = all.cells.begin() + variable.offset;
                value.cells.assign(first, first + variable.type->cells);
                value.strings.clear();
                for (const int cell : machine_.stringVariables()) {
                    if (cell >= variable.offset && cell < variable.offset + variable.type->cells &&
                        all.cells[cell] < 0) {
                        value.strings.push_back(all.strings[~all.cells[cell]]);
                    }
                }
                hashes.insert(value.hash());
            }
            if (hashes.size() > 1) {
                counts.emplace_back(hashes.size(), variable.name);
            }
        }
        std::ranges::stable_sort(counts, std::greater(), &std::pair<std::size_t, std::string>::first);
        std::string text = fmt::format("the model has too many configurations: at least {}, with {} in each",
                                       configurations_.size(), counted(result_.stimuli.size(), "input"));
        for (std::size_t i = 0; i < counts.size() && i < kMostNamed; ++i) {
            text += i == 0 ? fmt::format("; the variable {} takes at least {} values", printName(counts[i].second),
                                         counts[i].first)
                           : fmt::format(", {} {}", printName(counts[i].second), counts[i].first);
        }
        return text;
    }

    const Machine& machine_;
    const Model& model_;
    std::optional<int> askedState_;
    Executor executor_;
    OutputNumbers outputs_;
    CellsTable configurations_;     ///< the variables, and then the state
    std::vector<int> firstEntries_; ///< that led to each
    UnfoldedMachine result_;
};

} // namespace

std::vector<Stimulus> UnfoldedMachine::stimuliOf(const InputWord& word) const {
    std::vector<Stimulus> all;
    all.reserve(word.size());
    for (const int input : word) {
        all.push_back(stimuli[input]);
    }
    return all;
}

UnfoldedMachine unfoldMachine(const MachineRef& machine, std::optional<int> state,
                              const std::function<bool()>& proceed) {
    return MachineUnfolder(machine, state).run(proceed);
}

} // namespace pathfront::inline generate
