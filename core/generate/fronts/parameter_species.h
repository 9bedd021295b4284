#pragma once

#include "core/explore/cell_domain.h"
#include "core/search/species.h"

namespace pathfront::inline generate {

/// The fixed part of the paper's string: one species for each parameter name, which serves every use of that name.
/// Its domain spans those of all the uses, and each use clamps the value to its own.
class ParameterSpecies {
public:
    explicit ParameterSpecies(MachineRef machine);

    int count() const { return static_cast<int>(species_.size()); }

    void draw(int species, Cells& value, Random& random) const {
        drawCells(*machine_, species_[species].domains, value, random);
    }

    const std::vector<CellDomain>& domains(int species) const { return species_[species].domains; }

    /// The first parameter of this species.
    const Field& parameter(int species) const { return *species_[species].parameter; }

    /// The inputs that have a parameter of this species.
    const std::vector<int>& carriers(int species) const { return species_[species].carriers; }

    /// An input's arguments, given the value of each species.
    void arguments(int input, std::span<const Cells> values, Cells& arguments) const;
    std::vector<Stimulus> stimuli(const SpeciesString<Cells>& string, std::size_t length) const;

private:
    struct Species {
        const Field* parameter = nullptr;
        std::vector<CellDomain> domains;
        std::vector<int> carriers;
    };

    /// One cell of an input's arguments.
    struct Use {
        int species = -1; ///< none where there is only one value to take
        int cell = 0;
        bool clamps = false;
        CellDomain domain;
    };

    MachineRef machine_;
    std::vector<Species> species_;
    std::vector<std::vector<Use>> uses_;
};

} // namespace pathfront::inline generate
