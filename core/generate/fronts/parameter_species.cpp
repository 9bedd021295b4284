#include "core/generate/fronts/parameter_species.h"

#include <map>

namespace pathfront::inline generate {

ParameterSpecies::ParameterSpecies(MachineRef machine) : machine_(std::move(machine)) {
    // One name with two types cannot share a value, so it makes two species.
    std::map<std::pair<std::string_view, std::string_view>, int> byName;
    std::vector<Species> named;
    const std::vector<Signal>& inputs = machine_->model().inputs;
    for (int input = 0; input < std::ssize(inputs); ++input) {
        std::vector<Use>& uses = uses_.emplace_back();
        for (const Field& parameter : inputs[input].parameters) {
            const std::vector<CellDomain> domains = domainsOf(*machine_, parameter);
            const auto [found, fresh] =
                byName.emplace(std::pair<std::string_view, std::string_view>(parameter.name, parameter.type->name),
                               static_cast<int>(named.size()));
            Species& species = fresh ? named.emplace_back(Species{&parameter, domains}) : named[found->second];
            species.carriers.push_back(input);
            for (int cell = 0; cell < std::ssize(domains); ++cell) {
                if (!fresh) {
                    species.domains[cell].include(domains[cell]);
                }
                uses.push_back({found->second, cell, false, domains[cell]});
            }
        }
    }

    std::vector<int> renumbered;
    for (const Species& species : named) {
        const bool constant = std::ranges::all_of(species.domains, &CellDomain::hasOneValue);
        renumbered.push_back(constant ? -1 : count());
        if (!constant) {
            species_.push_back(species);
        }
    }
    for (std::vector<Use>& uses : uses_) {
        for (Use& use : uses) {
            use.clamps = !use.domain.isFreeString() && use.domain != named[use.species].domains[use.cell];
            use.species = renumbered[use.species];
        }
    }
}

void ParameterSpecies::arguments(int input, std::span<const Cells> values, Cells& arguments) const {
    arguments.cells.clear();
    arguments.strings.clear();
    for (const Use& use : uses_[input]) {
        Cell cell = use.species < 0 ? use.domain.low : values[use.species].cells[use.cell];
        if (use.domain.kind == CellDomain::Kind::String && cell < 0) {
            const std::string& text = values[use.species].strings[~cell];
            // Any text may stand for a listed one, so that each of those can be reached.
            cell = use.clamps ? use.domain.choices[text.size() % use.domain.choices.size()]
                              : addString(*machine_, arguments, text);
        } else if (use.clamps) {
            cell = use.domain.clamp(cell);
        }
        arguments.cells.push_back(cell);
    }
}

std::vector<Stimulus> ParameterSpecies::stimuli(const SpeciesString<Cells>& string, std::size_t length) const {
    std::vector<Stimulus> stimuli(length);
    for (std::size_t i = 0; i < length; ++i) {
        stimuli[i].input = string.variable[i];
        arguments(stimuli[i].input, string.fixed, stimuli[i].arguments);
    }
    return stimuli;
}

} // namespace pathfront::inline generate
