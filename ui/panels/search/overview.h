#pragma once

#include "ui/panels/search/targets_model.h"

#include <QWidget>

namespace pathfront::inline panels {

/// Every target's front in miniature.
class Overview : public QWidget {
    Q_OBJECT

public:
    explicit Overview(const SearchSession& session);

Q_SIGNALS:
    void targetChosen(int transition);
    void suitesRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followSession();

    const SearchSession& session_;
    TargetsModel* targets_;
};

} // namespace pathfront::inline panels
