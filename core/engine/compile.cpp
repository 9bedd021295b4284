#include "core/engine/compile.h"

#include "core/engine/branching_executor.h"
#include "core/engine/code_generator.h"
#include "core/engine/interpreter.h"
#include "core/model/lowering.h"

namespace pathfront::inline engine {
namespace {

std::variant<Value, std::string> evaluateConstant(const Model& model, const Expr& expr) {
    Program program;
    CodeGenerator generator(model, 0, program);
    const int result = generator.value(expr);
    generator.add({Opcode::Stop});
    Interpreter interpreter(program);
    if (const FaultKind fault = interpreter.run(program.code.data(), false).fault; fault != FaultKind::None) {
        return std::string(describe(fault));
    }
    return interpreter.valueAt(result, *expr.type);
}

} // namespace

CheckResult check(const SyntaxTree& syntax) {
    return check(syntax, evaluateConstant);
}

Compilation compile(const SyntaxTree& syntax) {
    CheckResult checked = check(syntax);
    MachineRef machine = checked.hasErrors() ? nullptr : std::make_shared<Machine>(lower(std::move(checked.model)));
    // A test has no step in which to plan such a choice, so no verdict would know of its other ways.
    if (machine && !machine->model().choices.empty()) {
        const StepWays start = BranchingExecutor(machine).start();
        if (!start.ways.empty() && !start.ways.front().waysTaken.empty()) {
            const Span span = machine->model().choices[start.ways.front().waysTaken.begin()->first].span;
            checked.problems.push_back({Severity::Error, span,
                                        "this 'either' comes before the first input; move it into a step",
                                        syntax.positionOf(span.begin)});
            std::ranges::stable_sort(checked.problems, {}, [](const Diagnostic& each) { return each.span.begin; });
            machine = nullptr;
        }
    }
    return {std::move(checked.problems), std::move(machine)};
}

} // namespace pathfront::inline engine
