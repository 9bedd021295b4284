#include "core/generate/paths/path_data.h"
#include "core/generate/paths/path_genome.h"

#include <cmath>

// This is the genetic algorithm of Zhao, Harman and Li (2010), which looks for arguments that fire a given path. It has
// a population of kPopulation, with roulette selection, arithmetic crossover and the fitness of path_genome.h. A
// generation executes the path at most once for each individual. It proves nothing, so on a path that has no data it
// runs until the limit on generations.

namespace pathfront::inline generate {
namespace {

constexpr int kPopulation = 20;
constexpr double kCrossover = 0.7;
constexpr double kMutation = 0.08;
constexpr double kOffspringSurvival = 0.8;

class GeneticSearch {
public:
    GeneticSearch(const MachineRef& machine, std::span<const int> path, std::uint64_t seed)
        : genome_(machine, path), genes_(genome_.genes()), random_(seed) {}

    PathData run(std::int64_t generations, const std::stop_token& stop) {
        for (Individual& individual : parents_.members) {
            individual.values.resize(genes_.size());
            std::ranges::transform(genes_, individual.values.begin(),
                                   [&](const PathGenome::Gene& gene) { return draw(gene); });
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

    double draw(const PathGenome::Gene& gene) {
        return gene.whole ? std::min(gene.low + std::floor(random_.unit() * (gene.high - gene.low + 1)), gene.high)
                          : std::lerp(gene.low, gene.high, random_.unit());
    }

    static double crossed(const PathGenome::Gene& gene, double own, double other) {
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
    const std::vector<PathGenome::Gene>& genes_;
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
