#include "core/io/token_tracker.h"

#include "core/engine/stimuli.h"
#include "core/io/token_walk.h"

#include <algorithm>

namespace pathfront::inline io {

namespace {

void addAvoidedTokens(const MachineRef& machine, const Trace& trace, std::vector<TokenChanges>& news) {
    constexpr std::size_t kMostRivals = 32; // the latest ones
    std::map<std::int64_t, std::string> places;
    std::set<std::string> kinds;
    for (const TokenChanges& each : news) {
        places.insert(each.issued.begin(), each.issued.end());
        std::ranges::for_each(each.issued, [&](const auto& token) { kinds.insert(token.second); });
    }
    if (kinds.size() < 2) {
        return;
    }
    Tracer tracer(machine);
    tracer.start();
    Configuration before;
    std::size_t number = 0;
    for (const Stimulus& stimulus : stimuliOf(*machine, trace)) {
        if (tracer.executor.fault()) {
            return;
        }
        ++number;
        tracer.executor.save(before);

        for (const int cell : machine->tokenArguments(stimulus.input)) {
            const auto sent = places.find(stimulus.arguments.cells[cell]);
            if (sent == places.end()) {
                continue;
            }
            std::size_t rivals = 0;
            for (auto other = places.rbegin(); other != places.rend() && rivals < kMostRivals; ++other) {
                if (other->second != sent->second &&
                    other->first <= machine->tokensIssued(before.variables.cells.data())) {
                    ++rivals;
                    if (wouldPassFor(tracer, before, stimulus, cell, other->first)) {
                        news[number].avoided.emplace(sent->first, other->first);
                    }
                }
            }
        }
        tracer.executor.load(before);
        tracer.send(stimulus);
    }
}

// The items of a list share a place. A record's fields do not, since each may be another kind of id.
void visitTokenPlaces(const Value& value, const Type& type, const std::string& place, bool reusable,
                      const TokenPlaceVisitor& visit) {
    if (const auto number = tokenIn(value, type)) {
        visit(*number, place, reusable);
    } else if (const auto* items = value.as<Value::List>()) {
        for (const Value& item : *items) {
            visitTokenPlaces(item, itemTypeOf(type), place, reusable, visit);
        }
    } else if (const auto* fields = value.as<Value::Record>()) {
        for (const NamedValue& named : *fields) {
            const std::optional<int> index = indexOf(type.fields, named.name);
            if (index && holdsToken(*type.fields[*index].type)) {
                const Field& field = type.fields[*index];
                visitTokenPlaces(named.value, *field.type, place + '.' + field.name, reusable || field.reusable, visit);
            }
        }
    }
}

} // namespace

void forEachTokenPlace(const Model& model, std::span<const Output> outputs, const TokenPlaceVisitor& visit) {
    for (const Output& output : model.tokensIssued ? outputs : std::span<const Output>()) {
        if (const std::optional<int> index = indexOf(model.outputs, output.name)) {
            const std::vector<Field>& parameters = model.outputs[*index].parameters;
            for (std::size_t i = 0; i < std::min(parameters.size(), output.arguments.size()); ++i) {
                const Field& parameter = parameters[i];
                visitTokenPlaces(output.arguments[i], *parameter.type, output.name + '.' + parameter.name,
                                 parameter.reusable, visit);
            }
        }
    }
}

std::vector<int> tokenCellsOf(const Model& model) {
    std::vector<int> cells;
    const Domain any;
    for (const Variable& variable : model.variables) {
        if (!variable.hidden && holdsToken(*variable.type)) {
            for (int cell = variable.offset; const Leaf& leaf : leavesOf(*variable.type, any)) {
                if (leaf.type->isToken()) {
                    cells.push_back(cell);
                }
                ++cell;
            }
        }
    }
    return cells;
}

bool wouldPassFor(Tracer& tracer, const Configuration& before, const Stimulus& stimulus, int cell, std::int64_t rival) {
    const auto resultWith = [&](std::int64_t token) {
        Stimulus other = stimulus;
        other.arguments.cells[cell] = token;
        tracer.executor.load(before);
        const Step step = tracer.send(other).value_or(Step());
        return std::tuple(step.fired, step.outputs, step.state);
    };
    const auto ifWrong = resultWith(kNeverIssued);
    return resultWith(stimulus.arguments.cells[cell]) == ifWrong && resultWith(rival) != ifWrong;
}

TokenChanges TokenTracker::issue(const Step& step) {
    TokenChanges news;
    forEachTokenPlace(*model_, step.outputs, [&](std::int64_t number, const std::string& place, bool reusable) {
        if (number > kNeverIssued && issued_.emplace(number, reusable).second) {
            news.issued[number] = place;
            if (reusable) {
                inUse_.insert(number);
            }
        }
    });
    return news;
}

std::vector<std::int64_t> TokenTracker::release(const Executor& executor) {
    if (!mayRelease()) {
        return {};
    }
    std::set<std::int64_t> held;
    for (const int cell : tokenCellsOf(*model_)) {
        held.insert(executor.cell(cell));
    }
    std::vector<std::int64_t> released;
    std::ranges::set_difference(inUse_, held, std::back_inserter(released));
    std::erase_if(inUse_, [&](std::int64_t number) { return !held.contains(number); });
    return released;
}

std::vector<TokenChanges> tokenChangesOf(const MachineRef& machine, const Trace& trace) {
    TokenTracker tokenTracker(machine->model());
    std::vector<TokenChanges> news;
    news.reserve(trace.steps.size() + 1);
    std::optional<Executor> executor; // made only once there is something to release
    std::vector<Stimulus> stimuli;
    std::size_t sent = 0;
    for (std::size_t number = 0; number <= trace.steps.size(); ++number) {
        news.push_back(tokenTracker.issue(number == 0 ? trace.start : trace.steps[number - 1]));
        if (!tokenTracker.mayRelease()) {
            continue;
        }
        if (!executor) {
            stimuli = stimuliOf(*machine, trace);
            executor.emplace(machine).start();
        }
        for (; sent < std::min(number, stimuli.size()) && !executor->fault(); ++sent) {
            executor->send(stimuli[sent].input, stimuli[sent].arguments);
        }
        if (sent == number && !executor->fault()) {
            news.back().released = tokenTracker.release(*executor);
        }
    }
    addAvoidedTokens(machine, trace, news);
    return news;
}

} // namespace pathfront::inline io
