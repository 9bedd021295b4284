#include "ui/classroom/lessons.h"

#include "core/generate/fronts/choosing.h"

namespace pathfront::inline classroom {
namespace {

template <typename Elements>
std::optional<ElementId> idOfNamed(const Elements& elements, std::string_view name) {
    const auto index = indexOf(elements, name);
    return index ? std::optional(elements[*index].id) : std::nullopt;
}

/// The inputs of the shortest test that the search has for the lessons' target; 0 without one.
std::size_t shortestOnFront(const LessonScene& scene) {
    const FoundFront found = scene.search.found(scene.transition(Lessons::kTarget).value_or(0));
    return found.hasPoints() ? found.front->points[*shortestPoint(*found.front)].stimuli.size() : 0;
}

bool hasWalkedTo(const LessonScene& scene, Stage stage) {
    const Walk& walk = scene.stepThrough.walk();
    return walk.round().number > 1 || walk.stage() >= stage;
}

} // namespace

std::optional<ElementId> LessonScene::transition(std::string_view name) const {
    return document.machine() ? idOfNamed(document.machine()->model().transitions, name) : std::nullopt;
}

bool LessonScene::isIn(std::string_view state) const {
    return document.machine() &&
           highlight.states().contains(idOfNamed(document.machine()->model().states, state).value_or(0));
}

std::vector<Lesson> Lessons::all() {
    return {onMachines(), onSearching(), onChoosing()};
}

Lesson Lessons::onMachines() {
    return {
        tr("What an EFSM is"),
        tr("Work a tea machine by hand, and meet states, inputs, guards and outputs."),
        {{LessonPlace::Simulator,
          tr("This machine sells tea. It is always in one state, drawn as a box. An input makes it follow an arrow, "
             "called a transition."),
          tr("On the right, send the input create."), tr("t1 fired, and the machine went from Start to Idle."),
          [](const LessonScene& scene) { return scene.isIn("Idle"); }},
         {LessonPlace::Simulator,
          tr("An extended finite state machine also has variables, such as price. Inputs can carry values, and the "
             "action after a transition's slash can store them."),
          tr("Send setPrice with a price of 50."),
          tr("t3 fired. The state is the same, but the variable price is not."),
          [](const LessonScene& scene) {
              return std::ranges::count(scene.highlight.path(), scene.transition("t3")) > 0;
          }},
         {LessonPlace::Simulator,
          tr("A guard, in square brackets, must be true for its transition to fire. A coin is worth 25: t4 takes it "
             "while the credit falls short, and t2 once it is enough."),
          tr("Send coin until the machine is in Paid."), tr("The variables decided which transition the coin fired."),
          [](const LessonScene& scene) { return scene.isIn("Paid"); }},
         {LessonPlace::Simulator,
          tr("From outside, only outputs can be seen. A test is a list of inputs, with the outputs that the real "
             "system must give."),
          tr("Send one coin too many."),
          tr("t8 gave the output returnCoin. You have made a test for t8; the search does that for you."),
          [](const LessonScene& scene) {
              return std::ranges::count(scene.highlight.path(), scene.transition(kTarget)) > 0;
          }}}};
}

Lesson Lessons::onSearching() {
    return {tr("How the search works"),
            tr("Follow M-GEO_vsl through mutation, ranking and restarts, first on numbers and then on a model."),
            {{LessonPlace::PaperWalk,
              tr("The search holds one string of values, called species, and tries changing each of them. Here it "
                 "wants two sums to be small."),
              tr("Press Forward until the neighbours are ranked."), tr("Rank 1 is the change that does most for F2."),
              [](const LessonScene& scene) { return hasWalkedTo(scene, Stage::Rank); }},
             {LessonPlace::PaperWalk,
              tr("Always taking rank 1 would get stuck, and taking any rank would wander. The number τ sets the "
                 "balance."),
              tr("Go on to Chances, and drag τ below 1."), tr("Now even the worst neighbour has a real chance."),
              [](const LessonScene& scene) {
                  return hasWalkedTo(scene, Stage::Chances) && scene.stepThrough.walk().round().tau < 1;
              }},
             {LessonPlace::ModelWalk,
              tr("On a model, the species are inputs and their parameters. The target here is t8, which returns a "
                 "spare coin."),
              tr("Drag τ back above 3, and step through one whole round."),
              tr("The diagram numbers the transitions that the current string fires, if it fires any."),
              [](const LessonScene& scene) {
                  const Walk& walk = scene.stepThrough.walk();
                  return walk.shape().isModel && walk.round().number > 1 && walk.round().tau > 3;
              }},
             {LessonPlace::ModelWalk,
              tr("The current string may get worse, but the archive never does. So the search can afford to begin "
                 "again now and then."),
              tr("Hold the right arrow key until the search has restarted."),
              tr("The archive lived on. After thousands of rounds, its strings that fire the target are the front."),
              [](const LessonScene& scene) { return scene.stepThrough.walk().round().start > 1; }}}};
}

Lesson Lessons::onChoosing() {
    return {tr("How to choose from a front"),
            tr("Weigh short tests against thorough ones, and pick those worth keeping."),
            {{LessonPlace::Search,
              tr("Many tests fire the same transition. Short ones are easy to run and to debug; long ones also "
                 "exercise what the transition depends on."),
              tr("Choose t8 as the target, and press Run."),
              tr("This is a front: none of its tests is beaten in both length and coverage."),
              [](const LessonScene& scene) { return shortestOnFront(scene) > 0; }},
             {LessonPlace::Search, tr("Each point is a test. The further left it lies, the fewer inputs it needs."),
              tr("Click the leftmost point."), tr("It goes straight to t8. If it fails, there are few places to look."),
              [](const LessonScene& scene) {
                  return !scene.highlight.path().empty() && scene.highlight.path().size() <= shortestOnFront(scene);
              }},
             {LessonPlace::Search,
              tr("Higher points fire more of the transitions that affect t8, so they can catch faults that the short "
                 "test walks past."),
              tr("Click a point with at least twice as many inputs."), tr("Its path takes in more of the machine."),
              [](const LessonScene& scene) {
                  return shortestOnFront(scene) > 0 && scene.highlight.path().size() >= 2 * shortestOnFront(scene);
              }},
             {LessonPlace::Search,
              tr("Where the front flattens, each further transition costs more inputs. The bend before that, the "
                 "knee, is often the best bargain."),
              tr("Choose the test that you would keep, and press Pick."),
              tr("It is in your suite. A short test and a thorough one make a good pair."),
              [](const LessonScene& scene) { return !scene.suite.picks().empty(); }}}};
}

} // namespace pathfront::inline classroom
