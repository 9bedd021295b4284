#pragma once

#include "core/generate/fronts/sequence_problem.h"

namespace pathfront::inline generate {

/// Test generation for M-GEO, the predecessor of M-GEO_vsl: a sequence of fixed length and one value for each parameter
/// name, written in binary, with every bit a species.
class BitsProblem {
public:
    using Fixed = int;
    using Objectives = TargetGoal::Objectives;

    /// After `stop` is requested, evaluate() throws Interrupted.
    BitsProblem(const MachineRef& machine, const std::shared_ptr<const ParameterSpecies>& species,
                std::shared_ptr<const TargetGoal> goal, int length, std::stop_token stop);

    IntRange lengths() const { return {bits_, bits_}; }

    static IntRange variableDomain() { return {0, 1}; }

    static int fixedCount() { return 0; }

    static void drawFixed(int /*species*/, int& /*value*/, Random& /*random*/) {}

    std::vector<Stimulus> stimuli(const SpeciesString<int>& string) { return plain_.stimuli(decoded(string)); }

    Objectives evaluate(const SpeciesString<int>& string);

    FaultLog& faults() { return plain_.faults(); }

private:
    class Reader;

    const SpeciesString<Cells>& decoded(const SpeciesString<int>& string);
    void decode(Reader& reader);

    MachineRef machine_;
    std::shared_ptr<const ParameterSpecies> species_;
    std::stop_token stop_;
    SequenceProblem plain_;
    SpeciesString<Cells> decoded_;
    int bits_ = 0;
};

} // namespace pathfront::inline generate
