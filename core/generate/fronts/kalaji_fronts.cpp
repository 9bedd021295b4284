#include "core/analysis/timing.h"
#include "core/explore/cell_domain.h"
#include "core/generate/fronts/algorithms.h"
#include "core/generate/fronts/kalaji_penalty.h"
#include "core/generate/fronts/targets.h"
#include "core/model/chart/hierarchy.h"

// This search follows the outline of Kalaji, Hierons and Swift (2009), with which the M-GEO_vsl paper compares itself;
// the genetic operators are our own. A genetic algorithm chooses a path of fixed length through the target by how easy
// its guards look, and data for it is drawn at random. Each run scores up to FrontOptions::evaluations paths, executes
// up to kDataDraws sets of data, and gives at most one point.

namespace pathfront::inline generate {
namespace {

constexpr int kKalajiPopulation = 25;
constexpr int kDataDraws = 1000;

class KalajiRun {
public:
    KalajiRun(const MachineRef& machine, int target, int length, std::uint64_t seed)
        : machine_(machine), aims_(transitionsBehind(machine->model(), target)), length_(length), random_(seed),
          leaving_(machine->model().states.size()) {
        for (int t = 0; machine->model().isChart() && t < machine->model().declaredTransitions(); ++t) {
            leaving_[machine->model().transitions[t].written().source].push_back(t);
        }
    }

    std::int64_t evaluations = 0;

    std::vector<int> evolvePath(std::int64_t budget, Job& job) {
        std::vector<Individual> population(kKalajiPopulation);
        for (Individual& individual : population) {
            individual.genes.resize(length_);
            std::ranges::generate(individual.genes, [&] { return random_.below(kGeneRange); });
            score(individual);
        }
        const auto fittest = [&] { return *std::ranges::min_element(population, {}, &Individual::penalty); };
        while (evaluations + kKalajiPopulation <= budget && job.proceed()) {
            std::vector next{fittest()};
            score(next.front());
            while (next.size() < population.size()) {
                Individual child = winner(population);
                if (random_.chance(0.7)) {
                    const Individual& other = winner(population);
                    const int cut = random_.below(length_);
                    std::copy(other.genes.begin() + cut, other.genes.end(), child.genes.begin() + cut);
                }
                for (int& gene : child.genes) {
                    gene = random_.below(length_) == 0 ? random_.below(kGeneRange) : gene;
                }
                score(child);
                next.push_back(std::move(child));
            }
            population = std::move(next);
        }
        return pathOf(fittest());
    }

    /// The first draw that fires the whole path, or else the one that fires the most of its beginning.
    std::vector<Stimulus> drawData(const std::vector<int>& path, Job& job) {
        std::vector<Stimulus> stimuli;
        std::vector<std::vector<CellDomain>> domains;
        for (const int transition : path) {
            if (const int input = inputThatFires(*machine_, transition); input != kNoInput) {
                stimuli.push_back({input});
                domains.push_back(domainsOf(*machine_, input));
            }
        }
        Executor executor(machine_);
        std::vector<Stimulus> best;
        std::ptrdiff_t furthest = -1;
        for (int draw = 0; draw < kDataDraws && furthest < std::ssize(path) && job.proceed(); ++draw, ++evaluations) {
            bool going = executor.start();
            std::vector<int> fired(executor.fired().begin(), executor.fired().end());
            for (std::size_t i = 0; i < stimuli.size(); ++i) {
                drawCells(*machine_, domains[i], stimuli[i].arguments, random_);
                going = going && executor.send(stimuli[i].input, stimuli[i].arguments);
                fired.insert(fired.end(), executor.fired().begin(),
                             going ? executor.fired().end() : executor.fired().begin());
            }
            // Of the hidden transitions, a path has only the waits of a flat model.
            std::erase_if(fired, [&model = machine_->model()](int t) {
                return model.transitions[t].hidden && (model.isChart() || model.transitions[t].input == kNoInput);
            });
            if (const auto reached = std::ranges::mismatch(path, fired).in1 - path.begin(); reached > furthest) {
                furthest = reached;
                best = stimuli;
            }
        }
        return best;
    }

private:
    /// A gene picks among the transitions that leave the state so far, so every individual is a connected path.
    static constexpr int kGeneRange = 720'720;

    struct Individual {
        std::vector<int> genes;
        double penalty = 0;
    };

    std::vector<int> pathInChart(const Individual& individual) const {
        const Model& model = machine_->model().written();
        std::vector<int> path;
        std::vector<int> choices;
        for (std::vector<int> active = statesEnteredAtStart(model); path.size() < individual.genes.size();
             choices.clear()) {
            std::ranges::for_each(active,
                                  [&](int state) { std::ranges::copy(leaving_[state], std::back_inserter(choices)); });
            if (choices.empty()) {
                break;
            }
            path.push_back(choices[individual.genes[path.size()] % choices.size()]);
            active = statesActiveAfter(model, model.transitions[path.back()], std::move(active));
        }
        return path;
    }

    std::vector<int> pathOf(const Individual& individual) const {
        std::vector<int> path;
        if (machine_->model().isChart()) {
            return pathInChart(individual);
        }
        for (int state = machine_->model().initial; path.size() < individual.genes.size();) {
            // Hidden transitions are a state's last.
            const std::vector<int>& leaving = machine_->leaving(state);
            const auto declared =
                std::ranges::lower_bound(leaving, machine_->model().declaredTransitions()) - leaving.begin();
            if (declared == 0) {
                break;
            }
            path.push_back(leaving[individual.genes[path.size()] % declared]);
            state = machine_->model().transitions[path.back()].target;
        }
        return path;
    }

    void score(Individual& individual) {
        constexpr double kPerMissingStep = 100;
        ++evaluations;
        const std::vector<int> path = pathOf(individual);
        individual.penalty = pathPenalty(machine_->model().written(), path) +
                             kPerMissingStep * static_cast<double>(length_ - std::ssize(path)) +
                             (std::ranges::find_first_of(path, aims_) == path.end() ? 1.5 * kContradiction : 0);
    }

    const Individual& winner(const std::vector<Individual>& population) {
        const Individual& a = population[random_.below(kKalajiPopulation)];
        const Individual& b = population[random_.below(kKalajiPopulation)];
        return b.penalty < a.penalty ? b : a;
    }

    const MachineRef& machine_;
    std::vector<int> aims_; ///< a path should have one of these
    int length_;
    Random random_;
    std::vector<std::vector<int>> leaving_; ///< of a statechart, by state as written
};

} // namespace

void searchLikeKalaji(const MachineRef& machine, const FrontOptions& options, SharedArchive& sharedArchive, Job& job) {
    const Dependence dependence(machine->model(), options.control);
    const std::int64_t targets = std::ssize(options.targets);
    job.forEach(targets * options.runs, [&](std::int64_t index, int /*thread*/) {
        const std::size_t front = index % targets;
        const int target = options.targets[front];
        const int run = static_cast<int>(index / targets) + 1;
        const TargetGoal goal(*machine, target, dependence);
        sharedArchive.describe(front, goal);
        KalajiRun search(machine, target, options.maxLength, Random::derive(Random::derive(options.seed, target), run));
        std::vector<Stimulus> stimuli =
            search.drawData(withWaits(*machine, search.evolvePath(options.evaluations, job)), job);
        Executor executor(machine);
        const Tally tally = goal.tally(executor, stimuli);
        sharedArchive.post(front, goal, {goal.objectives(tally), run, search.evaluations, FoundBy::Genetic},
                           [&] { return stimuli; });
        sharedArchive.addEvaluations(search.evaluations, job.proceed() ? options.evaluations : 0);
    });
}

} // namespace pathfront::inline generate
