#include "core/generate/fronts/bits_problem.h"

#include "core/engine/encoding.h"
#include "core/model/domain.h"

#include <cmath>

namespace pathfront::inline generate {

/// Takes numbers off a string of bits; past its end they are zero.
class BitsProblem::Reader {
public:
    explicit Reader(std::span<const int> bits) : bits_(bits) {}

    /// From 0 to `highest`. A code beyond that wraps around.
    std::uint64_t upTo(std::uint64_t highest) {
        std::uint64_t code = 0;
        for (int bit = static_cast<int>(std::bit_width(highest)); bit > 0; --bit, ++taken_) {
            code = 2 * code + (taken_ < std::ssize(bits_) ? bits_[taken_] : 0);
        }
        return code > highest ? code - highest - 1 : code;
    }

    int taken() const { return taken_; }

private:
    std::span<const int> bits_;
    int taken_ = 0;
};

BitsProblem::BitsProblem(const MachineRef& machine, const std::shared_ptr<const ParameterSpecies>& species,
                         std::shared_ptr<const TargetGoal> goal, int length, std::stop_token stop)
    : machine_(machine), species_(species), stop_(std::move(stop)), plain_(machine, species, std::move(goal), length),
      decoded_{std::vector<int>(plain_.lengths().high), std::vector<Cells>(species->count())} {
    Reader counter({});
    decode(counter);
    bits_ = counter.taken();
}

void BitsProblem::decode(Reader& reader) {
    constexpr std::uint64_t kRealSteps = (std::uint64_t{1} << 24U) - 1;
    for (int& input : decoded_.variable) {
        input = static_cast<int>(reader.upTo(plain_.variableDomain().high));
    }
    for (int species = 0; species < species_->count(); ++species) {
        Cells& value = decoded_.fixed[species];
        value.cells.clear();
        value.strings.clear();
        for (const CellDomain& domain : species_->domains(species)) {
            if (domain.isFreeString()) {
                std::string text(kDefaultStringLength, ' ');
                std::ranges::generate(text, [&] {
                    return static_cast<char>(kFirstPrintable + reader.upTo(kLastPrintable - kFirstPrintable));
                });
                text.resize(reader.upTo(kDefaultStringLength));
                value.cells.push_back(addString(*machine_, value, text));
            } else if (!domain.choices.empty()) {
                value.cells.push_back(domain.choices[reader.upTo(domain.choices.size() - 1)]);
            } else if (domain.kind == CellDomain::Kind::Real) {
                value.cells.push_back(cellOf(std::lerp(realOf(domain.low), realOf(domain.high),
                                                       static_cast<double>(reader.upTo(kRealSteps)) / kRealSteps)));
            } else {
                const auto low = static_cast<std::uint64_t>(domain.low);
                value.cells.push_back(
                    static_cast<Cell>(low + reader.upTo(static_cast<std::uint64_t>(domain.high) - low)));
            }
        }
    }
}

const SpeciesString<Cells>& BitsProblem::decoded(const SpeciesString<int>& string) {
    Reader reader(string.variable);
    decode(reader);
    return decoded_;
}

BitsProblem::Objectives BitsProblem::evaluate(const SpeciesString<int>& string) {
    if (stop_.stop_requested()) {
        throw Interrupted();
    }
    return plain_.evaluate(decoded(string));
}

} // namespace pathfront::inline generate
