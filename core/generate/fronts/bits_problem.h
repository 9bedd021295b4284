#pragma once

#include "core/generate/fronts/sequence_problem.h"

// This is test generation for M-GEO, the predecessor of M-GEO_vsl, which serves for comparison and shares the loop of
// mgeo_vsl.h. A sequence of fixed length and one value for each parameter name are written in binary, and every bit is
// a species. Each neighbour is decoded and executed from the start, so one step of the search costs the number of bits
// times the length of the sequence.

namespace pathfront::inline generate {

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
