// Stand-ins for the little of each engine that the manual's scripts use, and for the names that could clash.
namespace UnityEngine
{
    public class MonoBehaviour { }
    public class Event { }

    public static class Application
    {
        public static string streamingAssetsPath => "";
        public static string persistentDataPath => "";
    }

    public static class Debug
    {
        public static void Log(object message) { }
    }
}

namespace Godot
{
    public enum Error { Ok }
    public class Json { }

    public class Node
    {
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
    }

    public static class GD
    {
        public static void Print(string what) { }
    }

    public static class OS
    {
        public static bool HasFeature(string tagName) => false;
        public static string GetExecutablePath() => "";
        public static string GetUserDataDir() => "";
    }

    public static class ProjectSettings
    {
        public static string GlobalizePath(string path) => path;
    }
}

namespace Game
{
    using Folkways;
    using Godot;
    using UnityEngine;

    public class NamesDoNotClash
    {
        public Event Input;
        public Error Error;
        public Json Json;
        public WorldEvent Deed;
    }
}
