#include "core/engine/batch_executor.h"

#include "core/engine/operations.h"

namespace pathfront::inline engine {

BatchExecutor::BatchExecutor(MachineRef machine, int notes)
    : executor_(std::move(machine)), notesAt_(-executor_.machine().program().temporaries - notes),
      parametersAt_(executor_.machine().program().parametersAt), blank_(-notesAt_) {
    std::ranges::copy(executor_.machine().program().frame, std::back_inserter(blank_));
}

void BatchExecutor::reserve(int frames) {
    while (cells_.size() < frames * blank_.size()) {
        cells_.insert(cells_.end(), blank_.begin(), blank_.end());
    }
}

void BatchExecutor::takeFromExecutor(Frame frame) const {
    std::fill(frame + notesAt_, frame, 0);
    std::copy_n(executor_.interpreter_.registers(), parametersAt_, frame);
}

Executor& BatchExecutor::inspect(const Cell* frame) {
    std::copy_n(frame, parametersAt_ + parameterCells_, executor_.interpreter_.registers());
    return executor_;
}

void BatchExecutor::present(int input, const Cells& arguments, Frames frames) {
    const Cell* cells = arguments.cells.data();
    if (!arguments.strings.empty()) {
        executor_.adopt(arguments, parametersAt_, executor_.machine().stringArguments(input));
        cells = executor_.interpreter_.registers() + parametersAt_;
    }
    parameterCells_ = static_cast<int>(arguments.cells.size());
    for (int at = 0; at < parameterCells_; ++at) {
        const Cell cell = cells[at];
        for (Frame frame : frames) {
            frame[parametersAt_ + at] = cell;
        }
    }
    if (executor_.machine().takesTokens()) {
        for (Frame frame : frames) {
            executor_.forgetUnissued(input, frame + parametersAt_, frame);
        }
    }
}

bool BatchExecutor::send(int state, int input, Frames frames, Listener& listener) {
    // The frames share their strings, so none can be forgotten along the way.
    constexpr std::size_t kMostStrings = 4096;
    listener_ = &listener;
    gaveUp_ = executor_.interpreter_.strings.made().size() > kMostStrings;
    if (Progress progress; progress.begin(executor_.machine(), state, input) == StepProgress::Turn::Reaction) {
        run(progress, frames);
    } else {
        listener.arrived(state, {}, frames);
    }
    return !gaveUp_;
}

// Returns the frames that did not fault.
template <typename Operation>
inline BatchExecutor::Frames BatchExecutor::apply(const Progress& progress, const Instruction& i, Operation operation,
                                                  Frames frames) {
    for (std::size_t index = frames.size(); index-- > 0;) {
        if (const FaultKind fault = operation(frames[index]); fault != FaultKind::None) [[unlikely]] {
            frames = drop(progress, {&i, fault}, frames, index);
        }
    }
    return frames;
}

Q_NEVER_INLINE BatchExecutor::Frames BatchExecutor::runRare(const Progress& progress, const Instruction& i,
                                                            Frames frames) {
    withRareMeaning(i, executor_.interpreter_.strings,
                    [&](auto operation) { frames = apply(progress, i, operation, frames); });
    return frames;
}

void BatchExecutor::run(Progress& progress, Frames frames) {
    const Machine& machine = executor_.machine();
    const Instruction* const code = machine.program().code.data();
    while (!frames.empty()) {
        const Instruction& i = *progress.next++;
        const auto branch = [&](auto holds) {
            const std::size_t jumping = std::partition(frames.begin(), frames.end(), holds) - frames.begin();
            if (jumping == frames.size()) {
                progress.next = code + i.c;
            } else if (jumping > 0) {
                frames = splitAtBranch(progress, code + i.c, frames, jumping);
            }
        };
        const auto compute = [&](auto operation) { frames = apply(progress, i, operation, frames); };
        const auto signal = [&] {
            if (i.opcode == Opcode::Fire) {
                listener_->beforeFiring(i.a, frames);
                fired_[progress.firedCount++] = i.a;
                progress.fire = &i;
            } else if (i.opcode == Opcode::Rest) {
                progress.rest(machine);
            } else if (i.opcode == Opcode::Stop) {
                // This comes before either limit on inputless transitions.
                gaveUp_ = gaveUp_ || progress.firedCount == fired_.size();
                if (progress.stop(machine, std::exchange(progress.fire, nullptr)) == StepProgress::Turn::Ended ||
                    gaveUp_) {
                    listener_->arrived(progress.state, fired(progress), std::exchange(frames, {}));
                }
            }
        };
        dispatchInstruction(i, branch, compute, signal, [&] { frames = runRare(progress, i, frames); });
    }
}

// Finishes the step of the smaller side, which keeps the recursion shallow, and returns the other.
BatchExecutor::Frames BatchExecutor::splitAtBranch(Progress& progress, const Instruction* target, Frames frames,
                                                   std::size_t jumping) {
    Progress other = progress;
    Frames fewer = frames.first(jumping);
    Frames more = frames.subspan(jumping);
    other.next = target;
    if (fewer.size() > more.size()) {
        std::swap(fewer, more);
        std::swap(other, progress);
    }
    run(other, fewer);
    return more;
}

BatchExecutor::Frames BatchExecutor::drop(const Progress& progress, const Interpreter::Halt& halt, Frames frames,
                                          std::size_t index) {
    listener_->faulted(executor_.faultAt(halt, progress, fired(progress)), frames[index]);
    std::swap(frames[index], frames.back());
    return frames.first(frames.size() - 1);
}

} // namespace pathfront::inline engine
