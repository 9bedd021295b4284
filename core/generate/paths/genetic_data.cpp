#include "core/analysis/timing.h"
#include "core/engine/executor.h"
#include "core/explore/cell_domain.h"
#include "core/generate/paths/path_data.h"
#include "core/model/domain.h"

#include <algorithm>
#include <array>
#include <cmath>

// This is the genetic algorithm of Zhao, Harman and Li (2010), which looks for arguments that fire a given path. It has
// a population of kPopulation, with roulette selection, arithmetic crossover and the fitness of PathGenome. A
// generation executes the path at most once for each individual. It proves nothing, so on a path that has no data it
// runs until the limit on generations.

namespace pathfront::inline generate {
namespace {

constexpr int kPopulation = 20;
constexpr double kCrossover = 0.7;
constexpr double kMutation = 0.08;
constexpr double kOffspringSurvival = 0.8;

struct Gene {
    double low = 0;
    double high = 0;
    bool whole = true;
};

/// Follows a path through an execution, and measures the first place where that leaves it.
struct PathObserver : ExecutionObserver {
    void beforeFiring(Executor& executor, int transition) override {
        const Machine& machine = executor.machine();
        if (distance || (machine.model().isChart() && machine.model().transitions[transition].hidden)) {
            return;
        }
        if (fired < path.size() && transition == path[fired]) {
            ++fired;
            return;
        }
        const std::vector<Transition>& transitions = machine.model().transitions;
        const bool rivals =
            fired < path.size() && transitions[path[fired]].written().input == transitions[transition].written().input;
        distance = rivals ? executor.distance(machine.asTried(path[fired])) : 0;
        if (distance == 0) { // the wanted guard holds, or is not yet due, but another transition came first or went on
            const auto& guard = transitions[machine.asTried(transition)].guard;
            distance = guard ? executor.distance(*guard, false) : kFailureDistance;
        }
    }

    std::vector<int> path;
    std::size_t fired = 0;
    std::optional<double> distance;
};

/// The genes for one path and their fitness. A number is one gene, and so is a bool, an enum or a listed value, by its
/// place; a string is its length and a gene for each character.
class PathGenome {
public:
    PathGenome(MachineRef machine, std::span<const int> path) : executor_(std::move(machine)) {
        observer_.path = withWaits(executor_.machine(), path);
        for (const int transition : observer_.path) {
            const int input = inputThatFires(executor_.machine(), transition);
            steps_.push_back({input, genes_.size(),
                              input == kNoInput ? std::vector<CellDomain>() : domainsOf(executor_.machine(), input)});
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

    const std::vector<Gene>& genes() const { return genes_; }

    /// The approach level plus the normalised branch distance; 0 exactly if the path fires. The inputs go into `sent`,
    /// if it is given.
    double fitness(std::span<const double> values, std::vector<Stimulus>* sent = nullptr) {
        auto& [path, fired, distance] = observer_;
        fired = 0;
        distance.reset();
        bool faultless = executor_.start(&observer_);
        while (faultless && !distance && fired < path.size()) {
            const std::size_t before = fired;
            if (const Step& step = steps_[before]; step.input != kNoInput) {
                decode(step, values);
                faultless = executor_.send(step.input, arguments_, &observer_);
                if (sent != nullptr) {
                    sent->push_back({step.input, arguments_});
                }
            }
            if (faultless && !distance && fired == before) {
                distance = executor_.distance(executor_.machine().asTried(path[fired]));
            }
        }
        if (faultless && !distance) {
            return 0;
        }
        const double remaining = static_cast<double>(path.size() - std::min(fired + 1, path.size()));
        return remaining + 1 - std::pow(1.001, -std::max(distance.value_or(0), kFailureDistance));
    }

    std::vector<Stimulus> stimuli(std::span<const double> values) {
        std::vector<Stimulus> all;
        fitness(values, &all);
        return all;
    }

private:
    struct Step {
        int input = 0;
        std::size_t firstGene = 0;
        std::vector<CellDomain> domains;
    };

    void decode(const Step& step, std::span<const double> values) {
        const double* gene = values.data() + step.firstGene;
        arguments_.cells.clear();
        arguments_.strings.clear();
        for (const CellDomain& domain : step.domains) {
            const double first = *gene++;
            if (domain.isFreeString()) {
                std::string text(static_cast<std::size_t>(first), ' ');
                std::transform(gene, gene + text.size(), text.begin(),
                               [](double code) { return static_cast<char>(code); });
                arguments_.cells.push_back(addString(executor_.machine(), arguments_, text));
                gene += kDefaultStringLength;
            } else {
                arguments_.cells.push_back(domain.choices.empty() ? domain.nearest(first)
                                                                  : domain.choices[static_cast<std::size_t>(first)]);
            }
        }
    }

    Executor executor_;
    PathObserver observer_;
    std::vector<Step> steps_; ///< by place on the path
    std::vector<Gene> genes_;
    Cells arguments_;
};

class GeneticSearch {
public:
    GeneticSearch(const MachineRef& machine, std::span<const int> path, std::uint64_t seed)
        : genome_(machine, path), genes_(genome_.genes()), random_(seed) {}

    PathData run(std::int64_t generations, const std::stop_token& stop) {
        for (Individual& individual : parents_.members) {
            individual.values.resize(genes_.size());
            std::ranges::transform(genes_, individual.values.begin(), [&](const Gene& gene) { return draw(gene); });
            if (solves(individual, true)) {
                return std::move(result_);
            }
        }
        while (!genes_.empty() && result_.generations < generations && !stop.stop_requested()) {
            ++result_.generations;
            parents_.prepareRoulette();
            if (breed()) {
                break;
            }
            offspring_.prepareRoulette();
            for (Individual& place : survivors_.members) {
                place = (random_.chance(kOffspringSurvival) ? offspring_ : parents_).spin(random_);
            }
            std::swap(parents_, survivors_);
        }
        return std::move(result_);
    }

private:
    struct Individual {
        std::vector<double> values;
        double fitness = 0;
    };

    struct Population {
        std::vector<Individual> members = std::vector<Individual>(kPopulation);
        std::array<double, kPopulation> wheel{};

        void prepareRoulette() {
            double sum = 0;
            std::ranges::transform(members, wheel.begin(),
                                   [&](const Individual& member) { return sum += 1 / member.fitness; });
        }

        const Individual& spin(Random& random) const {
            const double drawn = random.unit() * wheel.back();
            return members[std::count_if(wheel.begin(), wheel.end() - 1, [&](double edge) { return edge <= drawn; })];
        }
    };

    double draw(const Gene& gene) {
        return gene.whole ? std::min(gene.low + std::floor(random_.unit() * (gene.high - gene.low + 1)), gene.high)
                          : std::lerp(gene.low, gene.high, random_.unit());
    }

    static double crossed(const Gene& gene, double own, double other) {
        const double value = 0.05 * (own - other) + own;
        const double folded = gene.low >= 0 ? std::abs(value) : value;
        return std::clamp(gene.whole ? std::round(folded) : folded, gene.low, gene.high);
    }

    // A copy of its parent counts as an evaluation, as in the paper, but need not be executed again.
    bool solves(Individual& individual, bool changed) {
        ++result_.evaluations;
        individual.fitness = changed ? genome_.fitness(individual.values) : individual.fitness;
        if (individual.fitness == 0) {
            result_.stimuli = genome_.stimuli(individual.values);
        }
        return individual.fitness == 0;
    }

    bool breed() {
        for (int i = 0; i < kPopulation; i += 2) {
            const std::array couple{&parents_.spin(random_), &parents_.spin(random_)};
            const bool crosses = random_.chance(kCrossover);
            for (int side = 0; side < 2; ++side) {
                Individual& child = offspring_.members[i + side] = *couple.at(side);
                const std::vector<double>& other = couple.at(1 - side)->values;
                for (std::size_t g = 0; crosses && g < genes_.size(); ++g) {
                    child.values[g] =
                        child.values[g] == other[g] ? other[g] : crossed(genes_[g], child.values[g], other[g]);
                }
                if (random_.chance(kMutation)) {
                    const int g = random_.below(static_cast<int>(genes_.size()));
                    child.values[g] = draw(genes_[g]);
                }
                if (solves(child, child.values != couple.at(side)->values)) {
                    return true;
                }
            }
        }
        return false;
    }

    PathGenome genome_;
    const std::vector<Gene>& genes_;
    Random random_;
    Population parents_;
    Population offspring_;
    Population survivors_;
    PathData result_;
};

} // namespace

PathData geneticData(const MachineRef& machine, std::span<const int> path, std::uint64_t seed, std::int64_t generations,
                     const std::stop_token& stop) {
    return GeneticSearch(machine, path, seed).run(generations, stop);
}

} // namespace pathfront::inline generate
