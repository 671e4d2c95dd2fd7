from clubs.models.clubs import ChannelPost, Club, Membership

__all__ = ["ChannelPost", "Club", "Membership"]
