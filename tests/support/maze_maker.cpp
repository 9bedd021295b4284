#include "tests/support/model_maker.h"

#include <fmt/format.h>

namespace pathfront::testing {

std::string makeMaze(int rooms, std::uint64_t seed) {
    Random random(seed);
    std::string text = "efsm 1\ninput back\nstate R0 initial\n";
    for (int room = 1; room < rooms; ++room) {
        const int outside = room - 1 - random.below(std::min(room, 3));
        const int lever = room - 1 - random.below(std::min(room, 5));
        text += fmt::format("state R{0}\nvar door{0}: bool\ninput pull{0}\ninput go{0}\n"
                            "lever{0}: R{2} -> R{2} on pull{0} / door{0} = !door{0}\n"
                            "in{0}: R{1} -> R{0} on go{0} [door{0}]\n"
                            "out{0}: R{0} -> R{1} on back [door{0}]\n",
                            room, outside, lever);
    }
    return text;
}

} // namespace pathfront::testing
