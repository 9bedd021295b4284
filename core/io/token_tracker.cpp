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

} // namespace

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
    for (const Output& output : model_->tokensIssued ? std::span(step.outputs) : std::span<const Output>()) {
        if (const std::optional<int> index = indexOf(model_->outputs, output.name)) {
            const std::vector<Field>& parameters = model_->outputs[*index].parameters;
            for (std::size_t i = 0; i < std::min(parameters.size(), output.arguments.size()); ++i) {
                const Field& parameter = parameters[i];
                issue(output.arguments[i], *parameter.type, output.name + '.' + parameter.name, parameter.reusable,
                      news);
            }
        }
    }
    return news;
}

// The items of a list share a place. A record's fields do not, since each may be another kind of id.
void TokenTracker::issue(const Value& value, const Type& type, const std::string& place, bool reusable,
                         TokenChanges& news) {
    if (const auto number = tokenIn(value, type)) {
        if (*number > kNeverIssued && issued_.emplace(*number, reusable).second) {
            news.issued[*number] = place;
            if (reusable) {
                inUse_.insert(*number);
            }
        }
    } else if (const auto* items = value.as<Value::List>()) {
        for (const Value& item : *items) {
            issue(item, itemTypeOf(type), place, reusable, news);
        }
    } else if (const auto* fields = value.as<Value::Record>()) {
        for (const NamedValue& named : *fields) {
            if (const std::optional<int> index = indexOf(type.fields, named.name)) {
                const Field& field = type.fields[*index];
                issue(named.value, *field.type, place + '.' + field.name, reusable || field.reusable, news);
            }
        }
    }
}

std::vector<std::int64_t> TokenTracker::release(const Executor& executor) {
    if (!mayRelease()) {
        return {};
    }
    Cells cells;
    executor.saveVariables(cells);
    Value::List values;
    for (const Variable& variable : model_->variables) {
        if (const Type& type = *variable.type; !variable.hidden && holdsToken(type)) {
            values.push_back(shownValue(executor.machine().valueOf(cells, variable.offset, type), type));
        }
    }
    const std::set<std::int64_t> held = tokensIn({{.arguments = std::move(values)}});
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
