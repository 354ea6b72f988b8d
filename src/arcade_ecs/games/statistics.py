class Statistics:
    pass
