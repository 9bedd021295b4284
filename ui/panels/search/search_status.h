#pragma once

#include "ui/panels/search/search_session.h"

#include <QLabel>

namespace pathfront::inline panels {

/// One line on the latest search: "28 of 28 covered · 4.1 M evaluations/s · seed 1".
class SearchStatus : public QLabel {
    Q_OBJECT

public:
    explicit SearchStatus(const SearchSession& session);

private:
    void refresh();

    const SearchSession& session_;
};

} // namespace pathfront::inline panels
