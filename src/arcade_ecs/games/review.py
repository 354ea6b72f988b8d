class Review:
    pass
