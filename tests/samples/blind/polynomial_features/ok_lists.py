def polynomial_features(xs, deg):
    rows = []
    for v in xs:
        row = [1.0]
        while len(row) <= deg:
            row.append(row[-1] * v)
        rows.append(row)
    return rows
