#pragma once

#include "core/study/cost_model.h"
#include "core/study/study.h"
#include "ui/document/model_loader.h"
#include "ui/document/task.h"

namespace pathfront::inline panels {

struct StudyRequest {
    StudyOptions options; ///< without its models
    /// Those that have no syntax yet are read from their paths.
    std::vector<LoadedModel> models;
};

/// One study at a time, from reading its models to saving its folder.
class StudySession : public QObject {
    Q_OBJECT

public:
    enum class Status { None, Preparing, Running, Stopping, Stopped, Finished };

    explicit StudySession(QObject* parent);

    Status status() const { return status_; }

    bool isBusy() const;

    /// Null until one has been started.
    const Study* study() const { return study_.get(); }

    const StudyReport& report() const { return snapshot_.report; }

    /// Those that report() is of.
    std::size_t unitsDone() const { return snapshot_.measured.size(); }

    /// Why the last start or run went wrong.
    const QString& failure() const { return failure_; }

    bool isUnsaved() const { return unitsDone() > unitsSaved_; }

    /// Where this study was last saved; empty if nowhere.
    const QString& folder() const { return folder_; }

    /// The last study stays if this one's models cannot be read.
    void start(StudyRequest request);
    void stop();
    void resume();
    /// Writes what `study -o` does. Throws InputError.
    void save(const QString& folder);

Q_SIGNALS:
    void changed();
    void reported();
    void costFitted(const pathfront::CostModel& model);

private:
    struct Snapshot {
        Measurements measured;
        StudyReport report;
        QString failure; ///< why there is no report
    };

    void finish(const std::string& failure);
    void becomeIdle();

    Status status_ = Status::None;
    std::shared_ptr<const Study> study_;
    std::string modelTexts_;
    Snapshot snapshot_;
    std::size_t unitsSaved_ = 0;
    QString folder_;
    QString failure_;
    Task job_{Task::Kind::Latest, this}; ///< prepares, then measures
};

} // namespace pathfront::inline panels
