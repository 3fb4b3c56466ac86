#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;

namespace Folkways
{
    /// <summary>Someone in a world or a society. Two are equal if their ids are.</summary>
    public sealed class Person : IEquatable<Person>
    {
        /// <param name="id">Their number in a world, or the game's own id in a society.</param>
        public Person(long id, string name = "") : this((Value)id, name) { }

        /// <param name="id">The game's own id in a society. In a world, a full name or "@id".</param>
        public Person(string id, string name = "") : this((Value)id, name) { }

        internal Person(Value id, string name) => (Id, Name) = (id, name ?? "");

        /// <summary>An integer or text. It is null for someone who has been removed.</summary>
        public Value Id { get; }

        /// <summary>What the player calls them.</summary>
        public string Name { get; }

        public static implicit operator Person(long id) => new Person(id);

        [return: NotNullIfNotNull("id")]
        public static implicit operator Person?(string? id) => id is null ? null : new Person(id);

        public static bool operator ==(Person? one, Person? other) => Equals(one, other);
        public static bool operator !=(Person? one, Person? other) => !Equals(one, other);

        public bool Equals(Person? other) =>
            other is not null && Id == other.Id && (Id.Kind != ValueKind.Null || Name == other.Name);

        public override bool Equals(object? other) => Equals(other as Person);
        public override int GetHashCode() => Id.GetHashCode();
        public override string ToString() => Name.Length > 0 ? Name : Id.ToString();
    }
}
