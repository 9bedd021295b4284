#pragma once

#include "core/engine/executor.h"
#include "core/explore/cell_domain.h"

namespace pathfront::inline generate {

/// The genes for one path and their fitness. A number is one gene, and so is a bool, an enum or a listed value, by its
/// place; a string is its length and a gene for each character.
class PathGenome {
public:
    struct Gene {
        double low = 0;
        double high = 0;
        bool whole = true;
    };

    PathGenome(MachineRef machine, std::span<const int> path);

    const std::vector<Gene>& genes() const { return genes_; }

    /// The approach level plus the normalised branch distance; 0 exactly if the path fires.
    double fitness(std::span<const double> values);
    std::vector<Stimulus> stimuli(std::span<const double> values);

private:
    struct Step {
        int input = 0;
        std::size_t firstGene = 0;
        std::vector<CellDomain> domains;
    };

    /// Follows the path through an execution, and measures the first place where that leaves it.
    struct Judge : ExecutionObserver {
        void beforeFiring(Executor& executor, int transition) override;
        void measure(Executor& executor);

        std::vector<int> path;
        std::size_t fired = 0;
        std::optional<double> distance;
    };

    void decode(const Step& step, std::span<const double> values);

    Executor executor_;
    Judge judge_;
    std::vector<Step> steps_;
    std::vector<Gene> genes_;
    Cells arguments_;
};

} // namespace pathfront::inline generate
