"""A small game on Folkways' public interface. Start it with examples/play.py.

session.py holds the world and its clock, choices.py asks it what the player may do, quests.py what
people want of them, and knowledge.py what they may be shown. street.dl makes picking a pocket
secret. Read those for Folkways. The rest is an ordinary pygame program.
"""
