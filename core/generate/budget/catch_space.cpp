#include "core/generate/budget/catch_space.h"

#include "core/generate/mutants/schema_builder.h"
#include "core/generate/suites/goal_set.h"

namespace pathfront::inline generate {

CatchSpace::CatchSpace(MachineRef searched)
    : machine(std::move(searched)), mutants(mutantsOf(machine->model())), schema(machine, mutants),
      moveRules(std::make_shared<MoveRules>(machine)),
      guide(std::make_shared<Machine>(instrument(*machine, Criterion::Boundaries).model)), walker(guide, 0) {
    if (Executor executor(machine); executor.start()) {
        executor.save(start.emplace());
    }
}

} // namespace pathfront::inline generate
