#include "core/generate/paths/path_genome.h"

#include "core/analysis/timing.h"
#include "core/model/domain.h"

#include <cmath>

namespace pathfront::inline generate {

void PathGenome::Judge::beforeFiring(Executor& executor, int transition) {
    if (distance) {
        return;
    }
    if (fired == path.size()) {
        distance = 0;
    } else if (transition == path[fired]) {
        ++fired;
    } else if (const Transition& wanted = executor.machine().model().transitions[path[fired]];
               wanted.input == executor.machine().model().transitions[transition].input) {
        measure(executor);
    } else {
        distance = 0;
    }
    if (distance == 0) { // the wanted guard holds, or is not yet due, but another transition came first or went on
        const auto& guard = executor.machine().model().transitions[transition].guard;
        distance = guard ? executor.distance(*guard, false) : kFailureDistance;
    }
}

void PathGenome::Judge::measure(Executor& executor) {
    distance = executor.distance(path[fired]);
}

PathGenome::PathGenome(MachineRef machine, std::span<const int> path) : executor_(std::move(machine)) {
    judge_.path = withWaits(executor_.machine(), path);
    for (const int transition : judge_.path) {
        const int input = executor_.machine().model().transitions[transition].input;
        if (input == kNoInput) {
            continue;
        }
        steps_.push_back({input, genes_.size(), domainsOf(executor_.machine(), input)});
        for (const CellDomain& domain : steps_.back().domains) {
            if (domain.isFreeString()) {
                genes_.push_back({0, kDefaultStringLength});
                genes_.insert(genes_.end(), kDefaultStringLength, {kFirstPrintable, kLastPrintable});
            } else if (domain.choices.empty()) {
                genes_.push_back(
                    {domain.number(domain.low), domain.number(domain.high), domain.kind == CellDomain::Kind::Int});
            } else {
                genes_.push_back({0, static_cast<double>(domain.choices.size() - 1)});
            }
        }
    }
}

void PathGenome::decode(const Step& step, std::span<const double> values) {
    const double* gene = values.data() + step.firstGene;
    arguments_.cells.clear();
    arguments_.strings.clear();
    for (const CellDomain& domain : step.domains) {
        const double first = *gene++;
        if (domain.isFreeString()) {
            std::string text(static_cast<std::size_t>(first), ' ');
            std::transform(gene, gene + text.size(), text.begin(), [](double code) { return static_cast<char>(code); });
            arguments_.cells.push_back(addString(executor_.machine(), arguments_, text));
            gene += kDefaultStringLength;
        } else {
            arguments_.cells.push_back(domain.choices.empty() ? domain.nearest(first)
                                                              : domain.choices[static_cast<std::size_t>(first)]);
        }
    }
}

double PathGenome::fitness(std::span<const double> values) {
    judge_.fired = 0;
    judge_.distance.reset();
    const std::vector<Transition>& transitions = executor_.machine().model().transitions;
    bool sound = executor_.start(&judge_);
    for (auto step = steps_.begin(); sound && !judge_.distance && judge_.fired < judge_.path.size();) {
        const std::size_t before = judge_.fired;
        if (transitions[judge_.path[before]].input != kNoInput) {
            decode(*step, values);
            sound = executor_.send(step++->input, arguments_, &judge_);
        }
        if (sound && !judge_.distance && judge_.fired == before) {
            judge_.measure(executor_);
        }
    }
    if (sound && !judge_.distance) {
        return 0;
    }
    const double remaining = static_cast<double>(judge_.path.size() - std::min(judge_.fired + 1, judge_.path.size()));
    return remaining + 1 - std::pow(1.001, -std::max(judge_.distance.value_or(0), kFailureDistance));
}

std::vector<Stimulus> PathGenome::stimuli(std::span<const double> values) {
    std::vector<Stimulus> all;
    for (const Step& step : steps_) {
        decode(step, values);
        all.push_back({step.input, arguments_});
    }
    return all;
}

} // namespace pathfront::inline generate
