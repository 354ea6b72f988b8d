from arcade_ecs import Statistics


class MineStatistics(Statistics):
    pass
