#pragma once

#include "ui/classroom/step_through.h"
#include "ui/panels/search/search_session.h"
#include "ui/panels/suite/suite.h"

#include <QCoreApplication>

#include <functional>

namespace pathfront::inline classroom {

/// The part of the window that a card needs.
enum class LessonPlace { Simulator, Search, PaperWalk, ModelWalk };

/// What a lesson watches, to see whether the student has done what it asked.
struct LessonScene {
    const Document& document;
    const Highlight& highlight;
    const SearchSession& search;
    const Suite& suite;
    const StepThrough& stepThrough;

    /// Nothing if the model has no transition of this name.
    std::optional<ElementId> transition(std::string_view name) const;
    bool isIn(std::string_view state) const;
};

struct LessonCard {
    LessonPlace place;
    QString text;
    QString task;
    QString outcome; ///< replaces the task once it is done
    std::function<bool(const LessonScene&)> isDone;
};

struct Lesson {
    QString title;
    QString summary;
    std::vector<LessonCard> cards;
};

/// The guided lessons, which all use one bundled model.
class Lessons {
    Q_DECLARE_TR_FUNCTIONS(Lessons)

public:
    static constexpr const char* kModel = ":/models/vending.efsm";
    static constexpr std::string_view kTarget = "t8";

    static std::vector<Lesson> all();

private:
    static Lesson onMachines();
    static Lesson onSearching();
    static Lesson onChoosing();
};

} // namespace pathfront::inline classroom
